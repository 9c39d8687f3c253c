"""Each move is credited once, to whoever made it."""

from games.coaching import COACH as MUSEUM
from games.engine import moves
from mansion.coaching import COACH as MANSION
from tabletop.core.engine import Arrive, Depart, End, Player
from tests.support.matches import WRONG, Match
from tests.support.rehearsals import Rehearsal, seat_for


def dial_all(game):
    for shape, variant, _ in game.state.hidden:
        game.play(moves.Dial(shape, variant))


def test_symbols_count_for_a_seat_that_left_before_any_check(museum):
    game = Rehearsal(museum, seat_for(0), seat_for(1))
    dial_all(game)
    game.play(Depart(0), 0)
    game.play(End(), None)
    sums = MUSEUM.metrics(game.steps)
    assert [sums[0][name] for name in ("dials", "dials_right", "actions")] == [5, 5, 5]
    assert not any(sums[1].values())


def test_a_seat_that_changes_hands_is_split_where_it_did(museum):
    game = Rehearsal(museum)
    dial_all(game)
    game.play(moves.Check())
    sums = MUSEUM.metrics(game.steps, lambda step, seat: ["ada"] if step <= 2 else ["bo"])
    figures = {who: (own["dials"], own["actions"], own["scenes"]) for who, own in sums.items()}
    assert figures == {"ada": (2, 2, 0), "bo": (3, 4, 1)}


def test_someone_who_had_two_seats_in_a_mystery_is_counted_once():
    match = Match(1, rounds=1)
    match.guess(0, WRONG)
    match.do(None, Arrive(Player(1)))
    match.do(None, Depart(0))
    match.solve(1, 2)
    [own] = MANSION.metrics(match.steps, lambda step, seat: ["ada"]).values()
    assert [own[name] for name in ("mysteries", "guesses", "actions")] == [1, 3, 3]
