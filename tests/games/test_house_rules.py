"""Our own rulings, where the rulebook is silent."""

import pytest

from cases.content import COLOURS
from games.engine import ENGINE, moves, scenes
from games.engine.deduction import fits
from games.engine.state import SEARCH_SECONDS, Ending, Phase
from tabletop.core.engine import AddTime, Arrive, Depart, Hint, Player, Refused


def test_a_check_takes_two_seconds_and_shows_where_each_symbol_hid(deal):
    play = deal()
    play.set_dials(right=0, wrong=5)
    play.do(0, moves.Check())
    assert play.view(1).reveal.hidden == play.state.hidden
    play.wait(1.9)
    assert play.refusal(0, moves.Dial("star", 1)) == "not_searching"
    play.wait(0.1)
    assert (play.state.phase, play.operator) == (Phase.SEARCHING, 1)


def test_a_check_that_is_still_flipping_when_time_runs_out_earns_nothing(deal):
    play = deal()
    play.wait(299)
    play.check_codex()
    assert play.state.phase is Phase.LAST_CHANCE


def test_an_empty_scene_deck_is_reshuffled_with_fresh_symbols(deal, museum):
    dealt_case = deal(rooms=tuple(scene.slug for scene in museum.scenes[:16])).state.deal
    dealt = [scenes.hide(dealt_case, number) for number in range(1, 33)]
    rooms = [scene.room for scene, _ in dealt]
    assert len(set(rooms[:16])) == len(set(rooms[16:])) == 16
    assert len({hidden for _, hidden in dealt}) == 32


def test_barcodes_are_shuffled_for_each_deal(deal):
    assert len({deal(seed=str(seed)).state.deal.barcodes["hat"] for seed in range(20)}) == 4


def test_the_order_of_the_line_up_does_not_give_the_culprit_away(deal):
    plays = [deal(seed=str(seed), line_up=6) for seed in range(40)]
    assert {play.view(0).line_up.index(play.culprits[0]) for play in plays} == set(range(6))


def test_a_move_made_for_an_earlier_scene_is_refused(deal):
    play = deal(1)
    play.earn("red")
    assert play.refusal(0, moves.Dial("star", 1, scene=1)) == "stale"


def test_an_empty_deck_cannot_be_picked_and_four_end_the_searching(deal):
    play = deal()
    for _ in range(4):
        play.earn("purple")
    play.check_codex()
    assert play.refusal(0, moves.TakeClue("purple")) == "empty_deck"
    play.do(0, moves.TakeClue("red"))
    for colour in ["red"] * 3 + ["green", "blue"] * 4:
        play.earn(colour)
    assert (play.state.phase, play.view(0).scene) == (Phase.ARRESTING, None)
    assert ENGINE.deadline(play.state) == 300


def test_an_arrest_needs_a_second_player_unless_none_is_connected(deal):
    play = deal(3)
    culprit = play.culprits[0].slug
    play.do(0, moves.Arrest(culprit))
    play.do(0, moves.Arrest(culprit))
    play.absent = (1,)
    assert play.refusal(0, moves.Confirm(culprit)) == "needs_second"
    play.absent = (1, 2)
    play.do(0, moves.Confirm(culprit))
    assert play.state.phase is Phase.SOLVED


def test_a_confirmation_is_for_the_suspect_that_was_on_the_screen(deal):
    play = deal()
    first, second = play.innocents[:2]
    play.do(0, moves.Arrest(first))
    play.do(0, moves.Arrest(second))
    assert play.refusal(1, moves.Confirm(first)) == "stale"
    play.do(1, moves.Withdraw())
    assert play.refusal(1, moves.Confirm(second)) == "stale"


def test_an_unearned_required_clue_refuses_innocent_and_guilty_alike(deal):
    play = deal(required_clues=("hat",))
    assert play.refusal(0, moves.Arrest(play.innocents[0])) == "clue_required"


def test_an_unearned_required_clue_loses_at_time_out(deal):
    play = deal(required_clues=("hat",))
    play.wait(300)
    assert play.state.ending is Ending.MISSING_CLUE


def test_named_culprits_have_no_last_chance(deal):
    play = deal(named_culprits=("felix-fibbs",))
    play.wait(300)
    assert play.state.ending is Ending.OUT_OF_TIME


def test_the_last_chance_is_among_everyone_if_too_few_are_left(deal):
    play = deal(1, culprits=2)
    for card in play.view(0).hand[1:]:
        play.do(0, moves.RuleOut(card))
    play.wait(300)
    assert len(play.state.last_line_up) == 28


def test_a_card_can_be_restored(deal):
    play = deal(1)
    play.do(0, moves.RuleOut("felix-fibbs"))
    play.do(0, moves.Restore("felix-fibbs"))
    assert play.view(0).suspects_left == 28


@pytest.mark.parametrize("assist", [True, False])
def test_only_the_assist_does_the_deduction(deal, assist):
    play = deal(options={"assist": assist})
    play.earn("red")
    cleared = {card.slug for card in play.state.deal.cards if not fits(card, play.state.drawn, 0)}
    assert set(play.state.ruled_out) == (cleared if assist else set())


def test_silence_allows_no_call_outs_or_words(deal):
    play = deal(silence=True)
    assert play.refusal(1, moves.Call("star", 1)) == "silence"
    assert not ENGINE.voice(play.state, 1).words


def test_a_blind_operator_and_spectators_are_not_sent_the_scene(deal):
    play = deal(blind_operator=True)
    play.do(None, Hint())
    assert [bool(play.view(seat).scene) for seat in (0, 1, None)] == [False, True, False]
    assert [bool(play.view(seat).hints) for seat in (0, 1, None)] == [False, True, False]
    assert play.refusal(0, moves.Explore(0)) == "blind"
    assert play.refusal(0, moves.PassCodex()) == "blind_pass"


@pytest.mark.parametrize("rule", ["silence", "blind_operator"])
def test_silent_and_blind_cases_are_unfit_for_solo(deal, rule):
    with pytest.raises(Refused, match="unfit_for_solo"):
        deal(1, **{rule: True})


def test_a_table_that_shrinks_to_one_goes_on_under_solo_rules(deal):
    play = deal(silence=True, blind_operator=True)
    play.do(None, Depart(0))
    view = play.view(1)
    assert (view.is_operator, view.dials_needed, view.is_silent) == (True, 4, False)
    assert view.scene and len(view.hand) == 28


def test_a_wrong_codex_costs_the_time_penalty(deal):
    play = deal(time_penalty=20)
    play.earn("red")
    play.check_codex(right=4, wrong=1)
    assert play.state.ends_at == 280
    play.wait(270)
    play.check_codex(right=4, wrong=1)
    assert play.state.phase is Phase.LAST_CHANCE


def test_people_who_share_a_device_take_turns_and_are_not_solo(deal):
    play, operators = deal([Player(0, heads=2), Player(1, heads=3)]), []
    for _ in range(6):
        operators.append(play.state.operator)
        play.check_codex(right=4, wrong=1)
    assert operators == [(0, 0), (0, 1), (1, 0), (1, 1), (1, 2), (0, 0)]
    assert len(play.state.deal.cards) == 36


def test_a_latecomer_takes_a_share_of_the_suspects_but_the_pool_is_fixed(deal):
    play = deal(4)
    play.do(None, Arrive(Player(9)))
    assert sorted(len(member.hand) for member in play.state.crew) == [5, 5, 6, 6, 6]


def test_a_leavers_hand_is_dealt_out_again(deal):
    play = deal(3)
    play.do(None, Depart(0))
    assert [len(member.hand) for member in play.state.crew] == [14, 14]
    assert play.operator == 1


def test_teammates_can_pass_the_codex_only_from_an_absent_operator(deal):
    play = deal(3)
    assert play.refusal(2, moves.PassCodex()) == "operator_here"
    play.absent = (0, 1)
    play.do(2, moves.PassCodex())
    assert play.operator == 2


def test_exploring_takes_time_and_tells_only_the_explorer(deal):
    play = deal()
    hidden = play.state.hidden[0]
    play.do(1, moves.Explore(play.state.area_of(hidden.spot)))
    assert play.view(1).searched[0].found is None
    assert play.refusal(1, moves.Explore(0)) == "still_searching"
    play.wait(SEARCH_SECONDS)
    assert hidden in play.view(1).searched[0].found
    assert play.view(0).searched == ()


def test_a_hint_gives_an_area_and_then_the_spot(deal):
    play = deal()
    shape, _, spot = play.state.hidden[1]
    play.set_dials(right=1)
    play.do(0, Hint())
    play.do(1, Hint())
    assert play.view(0).hints == ((shape, play.state.area_of(spot), None),)
    play.do(1, Hint())
    assert play.view(0).hints == ((shape, play.state.area_of(spot), spot),)


@pytest.mark.parametrize(
    ("options", "move", "ranked", "accommodated"),
    [
        ({}, moves.Dial("star", 1), True, False),
        ({}, Hint(), False, False),
        ({"assist": True}, moves.Dial("star", 1), False, False),
        ({}, moves.Explore(0), True, True),
        ({"extra_time": 2}, moves.Dial("star", 1), True, True),
    ],
)
def test_help_is_unranked_but_accommodations_are_not(deal, options, move, ranked, accommodated):
    play = deal(1, options=options)
    play.do(0, move)
    play.arrest(play.culprits[0].slug)
    outcome = ENGINE.outcome(play.state)
    assert (outcome.ranked, outcome.accommodated) == (ranked, accommodated)


def test_time_can_be_doubled_added_to_or_turned_off(deal):
    play = deal(options={"extra_time": 2})
    play.do(None, AddTime(60))
    assert ENGINE.deadline(play.state) == 660
    assert ENGINE.deadline(deal(options={"seconds": 0}).state) is None


def test_a_pause_hides_the_scene(deal):
    assert deal().view(0, paused=True).scene is None


@pytest.mark.parametrize("colour", COLOURS)
def test_the_guided_case_is_settled_by_one_clue_of_any_colour(deal, colour):
    play = deal(1, options={"guided": True})
    assert play.view(0).guide.step == "first"
    play.earn(colour)
    cards = play.state.deal.cards
    assert len(cards) == 4
    assert [card for card in cards if fits(card, play.state.drawn, 0)] == list(play.culprits)
