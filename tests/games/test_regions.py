"""A move sends only the regions that it changed."""

import re

import pytest
from msgspec.structs import replace

from games.engine import moves
from packs.releases import LoadedRelease
from tabletop.core.rules import seating, talking
from tabletop.core.table import Person, Role
from tabletop.rendering.placeholders import name_of
from tabletop.rendering.renderer import Renderer
from tabletop.rendering.snapshots import Snapshot
from tests.support.rehearsals import RELEASE, Rehearsal, seat_for
from tests.support.streams import regions_in


class Watched(Rehearsal):
    def __init__(self, museum, **options):
        seats = (replace(seat_for(n), people=(Person(f"<i>{n}"),)) for n in range(3))
        super().__init__(museum, *seats, **options)
        self.loaded = LoadedRelease(RELEASE, museum)
        self.renderers = [Renderer("en") for _ in self.table.seats]
        self.sent()

    def sent(self):
        snapshot = Snapshot(self.table, self.loaded, self.now)
        pairs = zip(self.renderers, self.table.seats, strict=True)
        return [renderer.render(snapshot, seat).decode() for renderer, seat in pairs]

    def regions_after(self, move, seat):
        self.play(move, seat)
        return [set(regions_in(html)) for html in self.sent()]


@pytest.fixture
def game(museum):
    return Watched(museum)


def test_ruling_out_sends_one_card_and_the_count(game):
    slug = game.state.crew[0].hand[2]
    expected = [{f"hand-{slug}", "suspects-left"}, *[{"suspects-left"}] * 2]
    assert game.regions_after(moves.RuleOut(slug), 0) == expected
    assert game.regions_after(moves.Restore(slug), 0) == expected


def test_a_call_out_sends_the_calls_for_one_dial(game):
    caller = (game.state.operator.seat + 1) % 3
    assert game.regions_after(moves.Call("star", 2), caller) == [{"calls-star"}] * 3


def test_a_suggestion_sends_one_deck(game):
    game.search()
    game.sent()
    assert game.regions_after(moves.Suggest("red"), 1) == [{"decks-red"}] * 3


def test_an_open_hand_gives_a_player_with_no_cards_left_someone_to_arrest(game):
    for slug in game.state.crew[0].hand:
        game.play(moves.RuleOut(slug), 0)
    assert "You have ruled out all your cards" in game.sent()[0]
    game.play(moves.ShowHand(), 1)
    html = game.sent()[0]
    assert "Arrest this suspect" in html
    assert html.count("data-card=") == len(game.state.crew[1].hand)


def test_names_and_chat_stay_text(game):
    seat = (game.state.operator.seat + 1) % 3
    game.table = replace(game.table, free_chat=True)
    for said in (talking.Talk(text="<u>hello"), talking.Talk(x=1, y=1)):
        game.table = talking.talk(game.table, f"device-{seat}", said, game.now)
    for move in (moves.Call("star", 1), moves.ShowHand(), moves.Arrest(game.culprit)):
        game.play(move, seat)
    html = Renderer("en").render(Snapshot(game.table, game.loaded, game.now), game.table.seat(0))
    assert b"&lt;i&gt;" in html and b"&lt;u&gt;hello" in html
    assert b"<i>" not in html and b"<u>" not in html


def keys_in(html):
    return dict(re.findall(r'<div id="([\w-]+)" data-region="([^"]+)"', html))


def whole_screen(game, seat):
    snapshot = Snapshot(game.table, game.loaded, game.now)
    return Renderer("en").render(snapshot, game.table.seat(seat)).decode()


def test_a_new_name_is_sent_wherever_the_old_one_was_and_nowhere_else(game):
    game.table = replace(game.table, free_chat=True)
    game.table = talking.talk(game.table, "device-1", talking.Talk(text="hello"), game.now)
    game.play(moves.ShowHand(), 1)
    game.play(moves.Arrest(game.culprit), 1)
    game.sent()
    before = [keys_in(whole_screen(game, seat)) for seat in range(3)]
    game.table = seating.update(game.table, game.table.seat(1), people=(Person("élan"),))
    for seat, sent in enumerate(game.sent()):
        whole = whole_screen(game, seat)
        assert dict(keys_in(whole).items() - before[seat].items()) == keys_in(sent)
        assert sent.count("élan") == whole.count("élan") > 3
        assert ">É<" in sent and "&lt;i&gt;1" not in whole and "&lt;i&gt;2" not in sent


def test_tables_that_share_a_render_each_show_their_own_names(museum):
    first, second = Watched(museum), Watched(museum)
    second.table = seating.update(second.table, second.table.seat(1), people=(Person("Zoe"),))
    assert "Zoe" in whole_screen(second, 0) and "&lt;i&gt;1" not in whole_screen(second, 0)
    assert "Zoe" not in whole_screen(first, 0) and "&lt;i&gt;1" in whole_screen(first, 0)


def test_nobody_can_type_a_placeholder(game):
    game.table = replace(game.table, free_chat=True)
    game.table = talking.talk(game.table, "device-1", talking.Talk(text=name_of(2)), game.now)
    assert "<bdi>2</bdi>" in game.sent()[0]


def test_a_longer_hand_sends_only_its_new_cards(game):
    kept = game.state.crew[0].hand
    game.table = seating.stand_up(game.table, game.table.seat(2), Role.LEFT, game.now)
    sent, hand = game.sent()[0], game.state.crew[0].hand
    assert re.findall(r'id="hand-([\w-]+)" data-region', sent) == list(hand)
    assert {*re.findall(r'id="card-([\w-]+)"', sent)} == {*hand} - {*kept} != set()
