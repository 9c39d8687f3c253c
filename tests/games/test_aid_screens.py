"""Each seat's own help, on screens, in the API and in replays."""

import re

from msgspec.structs import replace

from games.coaching import COACH
from games.engine import moves
from tabletop.core import logs
from tabletop.core.moves import ChooseAids
from tabletop.core.rules import routing
from tests.games.test_regions import Watched
from tests.support.api import ApiSeat
from tests.support.rehearsals import Rehearsal, seat_for
from tests.support.screens import words_for

YOUNG = ("small_hand", "nudge", "second_try", "marked_cards")


def choose(game, by, *aids, **fields):
    move = ChooseAids(aids, **fields)
    game.table = routing.apply(game.table, game.table.seat(by), move, None, game.now)


def test_choosing_help_sends_nothing_to_anyone_else(museum):
    game = Watched(museum)
    choose(game, 1, "nudge", "second_try", "marked_cards", "large_type")
    first, chooser, last = game.sent()
    assert "is yours to find" in chooser and "large-type" in chooser
    assert "data-region" not in first + last


def test_a_host_is_shown_the_preset_only_where_they_gave_it(museum):
    game = Watched(museum)
    game.table = replace(game.table, host=0)
    choose(game, 1, *YOUNG)
    choose(game, 0, *YOUNG, seat=2)
    choose(game, 2, "large_type")
    pressed = re.findall(r'id="young-(\d)"[^>]*aria-pressed="(\w+)"', game.sent()[0])
    assert pressed == [("1", "false"), ("2", "true")]


def test_a_host_takes_back_only_the_help_that_they_gave(museum):
    game = Watched(museum)
    game.table = replace(game.table, host=0)
    choose(game, 1, "nudge")
    choose(game, 0, *YOUNG, seat=1)
    choose(game, 1, "small_hand", on=False)
    assert game.table.seat(1).as_player().aids == ("marked_cards", "nudge", "second_try")
    choose(game, 0, *YOUNG, seat=1, on=False)
    assert game.table.seat(1).as_player().aids == ("nudge",)


def test_marked_cards_name_their_own_trait_in_the_latest_clues_colour(museum):
    game = Watched(museum)
    choose(game, 0, "marked_cards")
    game.clue("red")
    game.clue("green")
    marked, plain, _ = game.sent()
    hand = [museum.suspect[slug] for slug in game.state.crew[0].hand]
    named = re.findall(r'"trait (\w+) latest"><img [^>]*>([^<]*)', marked)
    assert named == [("green", museum.clue[each.traits[2]].name) for each in hand]
    assert marked.count('"trait red"') == len(hand) and '"trait' not in plain


def test_cards_and_the_board_name_the_purple_trait(museum):
    game = Watched(museum)
    game.clue("purple")
    assert f">{museum.clue[game.state.drawn[0].clue].name}</small>" in game.sent()[0]
    slug = game.state.crew[0].hand[0]
    game.play(moves.RuleOut(slug))
    assert f">{museum.clue[museum.suspect[slug].traits[0]].name}</span>" in game.sent()[0]


def test_the_replay_and_the_coach_count_a_second_try_as_one_scene(museum):
    game = Rehearsal(museum, seat_for(0), seat_for(1))
    game.clue("red")  # So that an earlier check's answer is still in the state.
    choose(game, 1, "second_try")
    game.search(wrong=1)
    game.search()
    game.arrest()
    steps = game.steps
    assert steps[-1].state == game.state
    captions = [COACH.caption(museum, steps, i, ["Al", "Bo"]) for i in range(len(steps))]
    assert [each for each in captions if each and "checked" in each] == [
        "Al checked the codex, and cracked it.",
        "Bo checked the codex. Not quite, but there was a second try.",
        "Bo checked the codex, and cracked it.",
    ]
    figures = COACH.metrics(steps)[0]
    assert (figures["scenes"], figures["scenes_right"]) == (2, 2)
    notes = " ".join(note.text for note in COACH.review(museum, steps).notes)
    assert "The second try cracked it. The square was" in notes
    assert "you read this scene without a mistake" in notes


def test_the_apis_log_names_no_aid():
    player = {"seat": 1, "aids": ["nudge"]}
    log = [
        {"at": 1, "seat": None, "move": {"type": t, "player": player}} for t in ("arrive", "adjust")
    ]
    assert logs.moves_in(log) == [
        {"type": "arrive", "player": {"seat": 1}, "at": 1, "by": None},
        {"type": "adjust", "at": 1, "by": None},
    ]


def test_help_is_chosen_through_the_api_and_lasts_into_the_next_game(live, client):
    host = ApiSeat.host(client)
    child = host.invite()
    assert child.refusal("choose_aids", aids=["x-ray"]) == "unknown_aid"
    assert child.refusal("choose_aids", aids=["nudge"], seat=host.number) == "host_only"
    child.move("choose_aids", aids=YOUNG)
    for move in ("start", "end", "rematch"):
        host.move(move)
    view = child.view()
    assert (view["aids"], len(view["hand"])) == (list(YOUNG), 6)
    place = view["areas"][view["nudge"]["area"]]
    assert f"The triangle is yours to find. Where to look: {place}." in words_for(child)
    assert not any(aid in host.get().text for aid in ('"small_hand"', '"second_try"'))
    assert host.view()["nudge"] is None
