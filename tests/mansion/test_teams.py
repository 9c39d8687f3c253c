import pytest

from mansion.engine import ENGINE, moves
from mansion.engine.deduction import fitting_mysteries
from mansion.engine.state import Ending, Note, Phase
from tabletop.core.engine import AddTime, Arrive, Depart, End, Hint, Player
from tests.support.matches import SECRET, WRONG, Match

BOT = Player(9, is_bot=True)


@pytest.mark.parametrize(
    ("players", "teams"),
    [
        ([Player(0), Player(1), Player(2), Player(3), Player(4)], [0, 1, 0, 1, 0]),
        ([Player(0, team=1), Player(1), Player(2, team=1)], [1, 0, 1]),
        ([Player(0, team=0), Player(1, team=0)], [0, 1]),
        ([Player(0), BOT, Player(1, team=1)], [0, 1, 0]),
        ([BOT, Player(8, is_bot=True)], [1, 0]),
    ],
)
def test_the_line_up_and_who_sets_first(players, teams):
    match = Match(players)
    assert [member.team for member in match.state.members] == teams
    assert match.view(players[0].seat).task == "set"


def test_a_teammate_confirms():
    match = Match(4)
    match.set(0)
    match.set(0)
    assert match.state.phase is Phase.SETTING
    assert match.view(2).proposal == (0, SECRET)
    match.set(2)
    match.guess(1, WRONG)
    match.guess(3)
    assert match.view(1).proposal == (3, SECRET)
    match.do(1, moves.Withdraw())
    match.guess(1)
    assert match.state.mysteries[0].rows == ()
    match.guess(3)
    assert match.state.pegs == (0, 14)


def test_nobody_waits_for_a_teammate_who_is_not_connected():
    match = Match(3)
    match.set(0, absent=(2,))
    assert match.state.phase is Phase.GUESSING


def test_suggestions_notes_and_talk_stay_in_the_team():
    match = Match(4)
    match.set(0, absent=(2,))
    unaware = match.view(0), match.view(None)
    match.do(1, moves.SuggestCards({"motive": "love"}))
    match.do(1, moves.MarkCard("suspect", "lily", "maybe"))
    match.do(3, moves.MarkCard("suspect", "lily", "out"))
    assert match.view(3).suggestions == ((1, (None, None, 2, None)),)
    assert match.view(1).notebook == (Note(0, 2, "out"),)
    assert (match.view(0), match.view(None)) == unaware
    match.do(1, moves.MarkCard("suspect", "lily"))
    assert match.view(3).notebook == ()
    channels = [ENGINE.voice(match.state, seat).channel for seat in range(4)]
    assert channels == ["red", "blue", "red", "blue"]


def test_assists_are_off_until_asked_for():
    match = Match()
    match.set(0)
    match.guess(1, WRONG)
    assert (match.view(1).fitting, match.view(1).contradicts) == (None, None)
    assert match.refusal(1, Hint()) == "hints_off"
    match.do(None, Hint())
    assert 5 not in match.view(1).hint
    match.do(None, End())
    assert not match.outcome.ranked


def test_the_assists():
    match = Match(show_count=True, warnings=True, hints=True)
    match.set(0)
    match.guess(1, WRONG)
    assert match.view(1).fitting == 625
    match.guess(1, (0, 0, 0, 0))
    for cards, step in [((0, 0, 5, 1), 1), ((0, 0, 1, 1), 2), ((1, 0, 1, 1), None)]:
        match.do(1, moves.SuggestCards(match.slugs(cards)))
        assert match.view(1).contradicts == step
    while match.state.phase is Phase.GUESSING:
        match.do(1, Hint())
        view, evidence = match.view(1), match.state.mysteries[0].evidence
        fits = view.hint in fitting_mysteries((6, 6, 6, 6), evidence)
        assert fits == (view.hint_contradicts is None)
        match.guess(1, view.hint)
    assert match.state.mysteries[0].is_solved


def test_the_timer_sets_a_mystery_spends_a_step_or_plays_the_proposal():
    match = Match(4, step_seconds=20)
    match.tick()
    assert (match.state.phase, ENGINE.deadline(match.state)) == (Phase.GUESSING, 40)
    match.do(None, AddTime(30), at=21)
    match.tick()
    assert (match.state.mysteries[0].rows, ENGINE.deadline(match.state)) == ((None,), 90)
    match.guess(1, match.state.mysteries[0].secret, at=71)
    match.tick()
    assert match.state.pegs == (0, 12)


def test_the_timer_ends_a_deserted_match():
    match = Match(step_seconds=5)
    for _ in range(26):
        match.tick()
    assert match.state.ending is Ending.STOPPED


def test_a_pause_hides_the_steps_of_a_timed_match():
    match = Match(step_seconds=20)
    match.set(0)
    match.guess(1, WRONG)
    assert match.view(1, paused=True).shown.rows == (None,)
    assert match.view(1, paused=True).task is None


def test_someone_who_comes_back_keeps_their_team_and_their_turn():
    match = Match()
    match.set(0)
    match.guess(1, WRONG)
    match.do(None, Depart(1))
    match.do(None, Arrive(Player(1, team=0)))
    assert (match.view(1).shown.step, ENGINE.deadline(match.state)) == (2, None)


def test_a_team_left_alone_plays_on_unranked_and_a_latecomer_fills_the_gap():
    match = Match(track=20)
    match.set(0)
    match.do(None, Depart(1))
    match.tick()
    match.solve(0, 1)
    match.do(None, Arrive(Player(2)))
    assert match.view(2).team == 1
    match.do(None, Depart(2))
    match.solve(0, 1)
    assert (match.outcome.verdicts, match.outcome.ranked) == ({0: "won"}, False)
