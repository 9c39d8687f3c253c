import time

import pytest

from mansion.coaching import COACH
from tabletop.core.engine import Depart
from tests.support.api import ApiSeat
from tests.support.matches import Match, starter_deck
from tests.support.screens import words_for


def last_caption(match):
    return COACH.caption(starter_deck(), match.steps, len(match.steps) - 1, ["Al", "Bo", "Cy"])


@pytest.mark.parametrize("simultaneous", [False, True])
def test_both_teams_are_told_when_the_computer_sets(live, client, monkeypatch, simultaneous):
    red = ApiSeat.host(client, "mansion", step_seconds=5, simultaneous=simultaneous)
    blue = red.invite()
    red.move("start")
    red.move("suggest", suspect="amber")
    clock = time.time
    monkeypatch.setattr(time, "time", lambda: clock() + 6)
    assert red.view()["mysteries"][0]["set_by_timer"]
    for seat in (red, blue):
        assert "Red team ran out of time, so the computer set their mystery." in words_for(seat)


def test_the_replay_credits_the_computer():
    match = Match(step_seconds=5)
    match.tick()
    assert last_caption(match).startswith("Red team ran out of time, so the computer set a mystery")


def test_the_replay_credits_the_computer_for_an_empty_team():
    match = Match()
    match.do(None, Depart(0))
    match.tick()
    assert last_caption(match).startswith("The computer set a mystery")


def test_a_proposal_that_the_timer_plays_is_still_the_teams():
    match = Match(3, step_seconds=5)
    match.set(0)
    match.tick()
    assert not match.state.mysteries[0].set_by_timer
    assert last_caption(match).startswith("The time ran out, so the proposal was played. Red team")
