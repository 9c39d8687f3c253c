import pytest
from msgspec.structs import replace

from games.engine import moves
from tabletop.core.engine import Arrive, Depart, Hint, Player


def test_a_hint_waits_for_the_whole_team(deal):
    play = deal(3)
    for seat in (1, 1, 2):
        play.do(seat, Hint())
    assert (play.state.hints, play.state.unranked) == ((), ())
    assert play.view(0).hint_request.agreed == (1, 2)
    play.do(0, Hint())
    assert (len(play.state.hints), play.state.unranked) == (1, ("hint",))
    assert play.view(0).hint_request.agreed == ()


@pytest.mark.parametrize(("seat", "declined_by"), [(0, 0), (1, None)])
def test_anyone_can_call_it_off(deal, seat, declined_by):
    play = deal()
    assert play.refusal(seat, moves.DeclineHint()) == "stale"
    play.do(1, Hint())
    play.do(seat, moves.DeclineHint())
    assert play.state.hint_request == ((), declined_by)
    play.do(0, Hint())
    assert not play.state.hints


def test_a_request_lapses_with_its_scene(deal):
    play = deal()
    play.do(1, Hint())
    play.check_codex(right=0, wrong=5)
    play.do(0, Hint())
    assert not play.state.hints


def test_a_request_lapses_when_time_is_up(deal):
    play = deal()
    play.do(1, Hint())
    play.wait(play.state.ends_at)
    assert play.state.hint_request.agreed == ()


def test_a_latecomer_is_asked_and_a_leaver_has_no_say(deal):
    play = deal()
    play.do(1, Hint())
    play.do(None, Arrive(Player(2)))
    play.do(0, Hint())
    play.do(1, Depart(1))
    assert (play.state.hints, play.state.hint_request.agreed) == ((), (0,))


def test_nobody_waits_for_a_player_who_is_not_connected(deal):
    play = deal()
    play.absent = (0,)
    play.do(1, Hint())
    assert play.state.hints


@pytest.mark.parametrize("options", [{"assist": True}, {"seconds": 0}])
def test_nobody_is_asked_when_there_is_no_rank_to_lose(deal, options):
    play = deal(options=options)
    play.do(1, Hint())
    assert play.state.hints


def test_in_an_older_log_one_seat_takes_the_hint(deal):
    play = deal()
    fields = {name: getattr(play.state.deal, name) for name in play.state.deal.__struct_fields__}
    del fields["team_agrees_hints"]
    play.state = replace(play.state, deal=type(play.state.deal)(**fields))
    play.do(1, Hint())
    assert play.state.hints
