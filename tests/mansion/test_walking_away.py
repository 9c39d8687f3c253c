"""Whoever walks away gains nothing, and those who stay lose nothing."""

import pytest

from accounts import badges
from accounts.casebook import Casebook
from accounts.models import Result
from mansion.coaching import COACH
from tabletop.core.engine import Arrive, Depart, End, Player
from tabletop.live import loop, tables, upkeep
from tests.support.api import ApiSeat
from tests.support.matches import WRONG, Match, starter_deck
from tests.support.screens import words_for

SECRET = {"suspect": "amber", "method": "shot", "motive": "love", "place": "garden"}


def outcome_of(match):
    return match.outcome.verdicts, match.outcome.ranked


def casebook_of(seat):
    loop.run(upkeep.settle(seat.code))
    return Casebook(Result.objects.filter(seat=seat.number))


def progress_of(seat):
    return {each.badge.slug for each in badges.progress(casebook_of(seat)) if each.done}


@pytest.fixture
def rivals(live, client):
    """Blue has solved a mystery at the first guess, and red has yet to try."""
    red = ApiSeat.host(client, "mansion")
    blue = red.invite()
    red.move("start")
    red.move("set", **SECRET)
    blue.move("guess", **SECRET)
    return red, blue


def test_ending_a_match_while_behind_loses_it(rivals):
    red, blue = rivals
    assert red.move("end")["view"]["forfeited_by"] == "red"
    assert [casebook_of(seat).results.get().verdict for seat in rivals] == ["lost", "won"]
    assert casebook_of(blue).results.get().ranked
    assert not progress_of(red) and {"front-door", "good-company"} <= progress_of(blue)
    assert "Blue team wins" in words_for(blue) and "gave up the match" in words_for(blue)


def test_leaving_while_ahead_hands_the_match_to_those_who_stay(rivals):
    red, blue = rivals
    blue.move("leave")
    assert "Blue team has left, and loses" in words_for(red)
    red.move("end")
    assert "Blue team left, and so gave up the match." in words_for(red)
    assert [casebook_of(seat).results.get().verdict for seat in rivals] == ["won", "left"]
    assert casebook_of(red).results.get().ranked
    assert not progress_of(blue) and "good-company" in progress_of(red)


def test_removing_a_rival_wins_nothing(rivals):
    red, blue = rivals
    red.move("remove", seat=blue.number)
    red.move("end")
    assert casebook_of(red).results.values_list("verdict", "ranked").get() == ("cut", False)
    assert "No winner" in words_for(red) and "One team had nobody left in it." in words_for(red)


@pytest.mark.parametrize("move", ["end", "leave"])
def test_a_mystery_solved_and_then_a_walk_earns_no_badge(live, client, move):
    host = ApiSeat.host(client, "mansion", opponent="solo", track=28)
    host.move("start")
    state = loop.run(tables.read(host.code)).game.state
    cards = zip(state.deal.columns, state.mysteries[0].secret, strict=True)
    host.move("guess", **{column.slug: column.cards[card] for column, card in cards})
    host.move(move)
    assert casebook_of(host).results.get().verdict == "lost" and not progress_of(host)


@pytest.mark.parametrize("removes_bot", [False, True])
def test_walking_away_from_a_bot_while_ahead_loses(removes_bot):
    match = Match([Player(0), Player(1, is_bot=True)], track=28)
    match.turns(9, 1)
    if removes_bot:
        match.do(None, Depart(1))
    match.do(0, End())
    assert match.outcome.verdicts[0] == "lost"


def test_the_teammates_of_whoever_ends_it_have_not_lost():
    match = Match(3)
    match.do(0, End())
    assert outcome_of(match) == ({0: "lost", 1: "won", 2: "cut"}, True)
    caption = COACH.caption(starter_deck(), match.steps, 1, ["Al", "Bo", "Cy"])
    assert caption == "Al ended the match. Blue team wins."


@pytest.mark.parametrize(
    ("steps", "outcome"),
    [((9, 5), ({0: "cut", 1: "cut"}, False)), ((5, 9), ({0: "lost", 1: "won"}, True))],
)
def test_ending_a_match_whose_rival_has_gone_offline_loses_it_only_from_behind(steps, outcome):
    match = Match(track=28)
    match.turns(*steps)
    match.do(0, End(), absent=(1,))
    assert outcome_of(match) == outcome


def test_a_team_that_walked_out_cannot_win_from_afar():
    match = Match()
    match.turns(1)
    match.do(1, Depart(1))
    match.tick()
    match.solve(0, 5)
    assert (match.state.pegs, *outcome_of(match)) == ((8, 14), {0: "won"}, True)


def test_a_team_that_is_filled_again_has_given_nothing_up():
    match = Match()
    match.do(1, Depart(1))
    match.do(None, Arrive(Player(1)))
    match.turns(1, 5)
    assert outcome_of(match) == ({0: "lost", 1: "won"}, True)


def test_a_match_that_someone_else_stops_goes_by_the_pegs_but_is_unranked():
    match = Match(track=28)
    match.turns(7, 6)
    match.do(None, End())
    assert (*outcome_of(match), match.state.unranked) == (
        {0: "won", 1: "lost"},
        False,
        ("stopped",),
    )


def test_a_mystery_given_up_is_left_out_of_the_plot_and_the_praise():
    match = Match(1)
    match.guess(0, WRONG)
    match.do(0, End())
    sums = COACH.metrics(match.steps)[0]
    assert (sums["mysteries"], sums["mystery_steps"], sums["guesses"]) == (0, 0, 1)
    assert COACH.review(starter_deck(), match.steps).advice.startswith("See a mystery through")


def test_a_latecomer_is_not_credited_with_a_perfect_solve():
    match = Match(1, rounds=1)
    for _ in range(5):
        match.guess(0, WRONG)
    match.do(None, Arrive(Player(1)))
    match.guess(1, match.state.mysteries[0].secret, absent=(0,))
    sums = COACH.metrics(match.steps)[1]
    assert (sums["mysteries"], sums["mystery_steps"], sums["guesses"]) == (1, 6, 1)
