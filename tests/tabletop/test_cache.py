"""When a table's streams are woken, and with how much."""

import time

import pytest
from msgspec.structs import replace

from accounts.devices import device_for
from tabletop.core.codec import deal_of
from tabletop.live import dispatch, loop, tables
from tabletop.live.cache import HEARTBEAT_SECONDS, announce_timed_changes, cached_table
from tabletop.rendering.renderer import Renderer
from tabletop.rendering.screen import POINTER_SECONDS
from tests.support.api import ApiSeat
from tests.support.streams import regions_in


def watch(seat):
    """A list that grows by the regions which each waking sends to that seat."""
    cached, renderer, sent = cached_table(seat.code), Renderer("en"), []
    seat.cached = cached  # It is held only weakly, and a stream would keep it.
    table = loop.run(tables.read(seat.code))

    def render():
        sent.append(regions_in(renderer.render(cached.snapshot, table.seat(seat.number)).decode()))

    cached.watch(render, time.time())
    render()
    sent.clear()
    return sent


@pytest.fixture
def sent(host, guest):
    host.move("start")
    return watch(guest)


def test_a_move_and_then_a_pause_each_send_only_what_they_changed(host, sent):
    host.move("dial", shape="star", variant=2)
    host.move("pause")
    assert sent[0] == ["dial-star"]
    assert "pause" in sent[1] and "dial-star" not in sent[1]


def test_a_dial_moves_the_guide_on(live, client, peek):
    learner = ApiSeat.host(client, guided=True)
    learner.move("start")
    sent, (shape, variant, _) = watch(learner), peek(learner).game.state.hidden[0]
    learner.move("dial", shape=shape, variant=variant)
    assert "guide" in sent[0]


def test_a_ping_wakes_nobody(guest, sent):
    before = cached_table(guest.code).table.revision
    loop.run(dispatch.renew_presence(guest.code, device_for(guest.token), stream="new"))
    assert cached_table(guest.code).table.revision > before and sent == []


def test_a_quiet_table_gets_only_a_heartbeat(sent):
    announce_timed_changes(time.time() + HEARTBEAT_SECONDS / 2)
    assert sent == []
    announce_timed_changes(time.time() + HEARTBEAT_SECONDS + 1)
    assert sent == [[]]


def test_a_pointer_fades_though_only_dials_are_turned(host, sent, later):
    loop.run(dispatch.talk(host.code, device_for(host.token), {"x": 1, "y": 1}))
    later(POINTER_SECONDS)
    host.move("dial", shape="star", variant=2)
    assert [set(regions) for regions in sent] == [
        {"pointers", sent[0][1]},
        {"pointers", "dial-star"},
    ]


def test_tables_share_their_cards_and_a_reload_keeps_the_deal(host, client, peek):
    other = ApiSeat.host(client, case="grand-opening")
    host.move("start"), other.move("start")
    cached = cached_table(host.code)
    deal = deal_of(peek(host))
    assert {id(card) for card in deal.cards} & {id(card) for card in deal_of(peek(other)).cards}
    cached.table = replace(cached.table, revision=0)
    assert deal_of(peek(host)) is deal
