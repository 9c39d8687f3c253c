"""What a table shows of witnesses, first scenes and the story."""

import re

import pytest
from msgspec.structs import replace

from cases.content import Chapter, Theme
from cases.witnesses.statements import holds
from games.coaching.reasons import sentence_of
from games.engine import moves
from games.screens.statements import teaching_at
from tabletop.core.engine import Hint
from tests.games.test_regions import Watched
from tests.games.test_screens import Game
from tests.support.screens import words_at


def calm(museum, players=1, witnesses=2, **rules):
    return Game(museum, players, witnesses=witnesses, search=False, **rules)


def failed_by(game, card):
    return tuple(each.id for each in game.state.deal.statements if not holds(each, card.traits))


def innocent(game):
    return next(card for card in game.state.deal.cards if card not in game.state.deal.culprits)


def lobby(game):
    return words_at(replace(game.table, game=None, host=0), game.museum, 0, game.now)


@pytest.mark.parametrize(
    ("witnesses", "culprits"), [(1, 1), (2, 1), (3, 1), (4, 1), (5, 1), (5, 2)]
)
def test_a_calm_case_shows_every_statement_and_no_codex(museum, witnesses, culprits):
    game = calm(museum, witnesses=witnesses, culprits=culprits)
    words = game.words(0)
    for statement in game.state.deal.statements:
        assert f"{game.name(statement.witness)} says: {sentence_of(museum, statement)}" in words
    assert "Any four will do" not in words
    assert ("One of these witnesses is lying" in words) == (witnesses == 5)


def test_the_arrest_dialog_asks_for_the_reasons_first(museum):
    game = calm(museum, require_reasons=True)
    assert "First rule out all" in game.words(0) and "Arrest this suspect" not in game.words(0)
    for card in game.state.deal.cards:
        if because := failed_by(game, card):
            game.play(moves.RuleOut(card.slug, because), 0)
    assert "First rule out all" not in game.words(0) and "Arrest this suspect" in game.words(0)


def test_a_held_statement_names_its_holder_until_it_is_shared(museum):
    game = calm(museum, 2, share_statements=True)
    held = next(each for each in game.state.held if each.seat == 1)
    [sentence] = [sentence_of(museum, s) for s in game.state.statements if s.id == held.id]
    assert sentence in game.words(1) and sentence not in game.words(0)
    assert "Only Secret name 1 heard this" in game.words(0)
    game.play(moves.ShowStatement(held.id), 1)
    assert sentence in game.words(0)


def test_a_solved_room_brings_a_statement_and_its_own_fact(museum):
    scenes = tuple(replace(s, fact="Built in 1851.", credit="Photo: Al") for s in museum.scenes)
    game = Game(replace(museum, scenes=scenes), 1, witnesses=1)
    game.search(wrong=2)
    assert "A witness speaks" not in game.words(0) and "1851" not in game.words(0)
    game.search()
    assert "A witness speaks" in game.words(0) and "Built in 1851. Photo: Al" in game.words(0)
    game.search(wrong=2)
    assert "1851" not in game.words(0)
    game.arrest()
    assert "Built in 1851. Photo: Al" in game.words(0)


def test_ruling_out_for_a_reason_sends_no_statement_and_no_other_card(museum):
    game = Watched(museum, witnesses=4, search=False)
    slug = game.state.crew[0].hand[0]
    own, *_ = game.regions_after(moves.RuleOut(slug, ("s2",)), 0)
    assert own == {f"hand-{slug}", "suspects-left"}
    assert "because of: Statement 2" in words_at(game.table, museum, 0, game.now)


def test_a_hint_is_explained(museum):
    game = calm(museum)
    game.play(Hint())
    assert f"So rule out {game.name(game.state.step.suspect)}." in game.words(0)


def test_a_false_arrest_shows_who_did_it_who_lied_and_the_slips(museum):
    game = calm(museum, witnesses=5)
    card, [lie] = innocent(game), failed_by(game, game.state.deal.culprits[0])
    game.play(moves.RuleOut(card.slug, failed_by(game, card)[:1]))
    game.arrest(card.slug)
    words = game.words(0)
    [liar] = [each.witness for each in game.state.statements if each.id == lie]
    assert re.search(rf"You arrested {game.name(card.slug)}\w* Innocent", words)
    assert re.search(rf"Who did it {game.name(game.culprit)}\w* Got away", words)
    assert f"{game.name(liar)} lied, in statement {lie[1:]}." in words
    numbers = ", ".join(each[1:] for each in failed_by(game, card))
    assert f"{game.name(card.slug)} does not fit statements {numbers}." in words
    assert "Trusting a witness who may be lying" in words and "with the coach" in words
    assert museum.suspect[game.culprit].confession not in words


@pytest.mark.parametrize("epilogue", ["", "It was me all along."])
def test_a_secret_culprits_epilogue_takes_the_place_of_their_confession(museum, epilogue):
    game = calm(museum, secret_culprit="granny-dawdle", epilogue=epilogue)
    game.play(moves.Arrest("granny-dawdle"), 0)
    assert (museum.suspect["granny-dawdle"].confession in game.words(0)) == (not epilogue)


@pytest.mark.parametrize("epilogue", ["", "And so to <bed>."])
def test_a_win_has_the_confession_the_credits_and_the_packs_own_words(museum, epilogue):
    game = Game(replace(museum, theme=Theme(object_name="the Teapot")), epilogue=epilogue)
    spotter = game.state.operator.seat
    game.clue("red")
    game.arrest()
    words = game.words(1)
    assert museum.suspect[game.culprit].confession in words
    assert f"Secret name {spotter} Spotted 5 symbols." in words
    assert (epilogue or "Look what you have brought back: the Teapot!") in words
    game.table = replace(game.table, host=0)
    assert "Next case" in game.words(0) and "Next case" not in game.words(1)


@pytest.mark.parametrize("options", [{"witnesses": 1}, {"witnesses": 2, "puzzle": 1}])
def test_a_puzzle_that_only_borrows_a_case_tells_none_of_its_story(museum, options):
    game = Game(museum, 1, options, witnesses=2, search=False, epilogue="The butler did it.")
    game.arrest()
    assert "you have brought back" in game.words(0) and "butler did it" not in game.words(0)


@pytest.mark.parametrize(("rules", "is_told"), [({}, True), ({"line_up": 20}, False)])
def test_a_puzzle_borrows_a_briefing_only_if_its_rules_are_the_same(museum, rules, is_told):
    options = {"witnesses": 2, "puzzle": 1}
    game = Game(museum, 1, options, witnesses=2, briefing="Count the suspects.", **rules)
    assert ("Count the suspects." in lobby(game)) == is_told


def test_a_first_scene_says_the_chapters_lines_as_the_player_acts(museum):
    lines = ("One.", "Two.", "Last.")
    chapter = Chapter("rookie", "Chapter", opening="Welcome.", first_scene="case", teaching=lines)
    game = Game(replace(museum, chapters=(chapter,)), 1, {"guided": True}, witnesses=1)
    assert "Welcome." in lobby(game)
    said = []
    for card in game.state.deal.cards:
        if card.slug != game.culprit:
            said.append([line for line in lines if line in game.words(0)])
            game.play(moves.RuleOut(card.slug))
    assert said == [["One."], ["Two."], [], [], []]
    assert "Last." in game.words(0)


@pytest.mark.parametrize("count", range(13))
def test_every_teaching_line_is_said_in_order(count):
    lines = tuple(map(str, range(count)))
    said = [line for done in range(6) for line in teaching_at(lines, done, 5)]
    assert tuple(dict.fromkeys(said)) == lines


@pytest.mark.parametrize(("culprits", "is_offered"), [(1, True), (2, False)])
def test_the_host_may_add_witnesses_to_a_case_of_one_culprit(museum, culprits, is_offered):
    assert ("Witnesses 2: or" in lobby(Game(museum, culprits=culprits))) == is_offered
