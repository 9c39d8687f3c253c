"""A move sends only the parts of the screen that it changed."""

import re

from mansion.engine import moves
from packs.releases import LoadedRelease
from tabletop.core.table import Game, GameSpec, Person, Playlist, Seat, Table
from tabletop.rendering.renderer import Renderer
from tabletop.rendering.snapshots import Snapshot
from tests.support.matches import WRONG, Match, starter_deck

LOADED = LoadedRelease("deck", starter_deck())
SEATS = tuple(Seat(number, f"device-{number}", (Person(f"P{number}"),)) for number in range(4))


def match_on_its_second_step():
    """Seats 1 and 3 are solving."""
    match = Match(4)
    match.set(0, absent=(2,))
    match.guess(1, WRONG, absent=(3,))
    return match


def ids_sent(match, seat):
    """What the last move sends to this seat."""
    renderer = Renderer("en")
    for step in match.steps[-2:]:
        playlist = Playlist((GameSpec("mansion", "deck", step.state.deal.options, ""),), "")
        game = Game("game", step.state, 0, (0, 1, 2, 3), "")
        table = Table("CODE", playlist, "", seats=SEATS, game=game)
        html = renderer.render(Snapshot(table, LOADED, 0), SEATS[seat]).decode()
    return re.findall(r'<div id="([\w-]+)"', html)


def test_a_mark_is_sent_alone_and_only_to_its_team():
    match = match_on_its_second_step()
    match.do(1, moves.MarkCard("suspect", "lily", "out"))
    assert [ids_sent(match, seat) for seat in range(4)] == [[], ["marks-0-2"], [], ["marks-0-2"]]


def test_a_change_of_one_pick_is_sent_alone():
    match = match_on_its_second_step()
    match.do(1, moves.SuggestCards(match.slugs((5, 0, 5, 5))))
    assert [ids_sent(match, seat) for seat in (0, 1, 3)] == [[], ["picks-1"], ["suggestions-1-1"]]


def test_a_guess_sends_its_step_and_the_next():
    match = match_on_its_second_step()
    match.guess(1, (4, 4, 4, 4), absent=(3,))
    assert [each for each in ids_sent(match, 0) if "steps" in each] == ["steps-2", "steps-3"]
