"""When a table's streams are woken, and with how much."""

import time

import pytest
from msgspec.structs import replace

from accounts.devices import device_for
from tabletop.codec import deal_of
from tabletop.live import dispatch, loop, tables
from tabletop.live.copies import HEARTBEAT_SECONDS, announce_the_time, copy_of
from tabletop.screens.painting import Painter
from tabletop.screens.screen import POINTER_SECONDS
from tests.support.api import ApiSeat
from tests.support.streams import regions_in


def watch(seat):
    """A list that grows by the regions which each waking sends to that seat."""
    copy, painter, sent = copy_of(seat.code), Painter(), []
    table = loop.run(tables.read(seat.code))

    def paint():
        sent.append(regions_in(painter.paint_from(copy.snapshot, table.seat(seat.number)).decode()))

    copy.watch(paint, time.time())
    paint()
    sent.clear()
    return sent


@pytest.fixture
def sent(host, guest):
    host.move("start")
    return watch(guest)


def test_a_dial_amends_the_screen_and_a_full_repaint_starts_from_that(host, sent):
    host.move("dial", shape="star", variant=2)
    assert copy_of(host.code).snapshot.amendments.keys() == {"codex"}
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
    before = copy_of(guest.code).table.revision
    loop.run(dispatch.attend(guest.code, device_for(guest.token), stream="new"))
    assert copy_of(guest.code).table.revision > before and sent == []


def test_a_quiet_table_gets_only_a_heartbeat(sent):
    announce_the_time(time.time() + HEARTBEAT_SECONDS / 2)
    assert sent == []
    announce_the_time(time.time() + HEARTBEAT_SECONDS + 1)
    assert sent == [[]]


def test_a_pointer_fades_though_only_dials_are_turned(host, sent, later):
    loop.run(dispatch.talk(host.code, device_for(host.token), {"x": 1, "y": 1}))
    later(POINTER_SECONDS)
    host.move("dial", shape="star", variant=2)
    assert [set(regions) for regions in sent] == [{"pointers"}, {"pointers", "dial-star"}]


def test_tables_share_their_cards_and_a_reload_keeps_the_deal(host, client, peek):
    other = ApiSeat.host(client, case="grand-opening")
    host.move("start"), other.move("start")
    copy = copy_of(host.code)
    deal = deal_of(peek(host))
    assert {id(card) for card in deal.cards} & {id(card) for card in deal_of(peek(other)).cards}
    copy.table = replace(copy.table, revision=0)
    assert deal_of(peek(host)) is deal
