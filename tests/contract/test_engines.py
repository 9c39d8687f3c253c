"""What must hold for every registered game, over random play."""

import re
from collections import defaultdict
from functools import cache
from importlib import import_module
from itertools import pairwise
from random import Random
from uuid import UUID

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from packs.reading import read_folder
from packs.registry import kind_of as content_kind_of
from packs.releases import LoadedRelease
from tabletop.core.codec import encode, typed_state
from tabletop.core.engine import AddTime, Arrive, Depart, End, Hint, Moment, Player, Refused, Tick
from tabletop.core.logs import steps
from tabletop.core.moves import Start
from tabletop.core.registry import all_kinds, kind_of
from tabletop.core.table import Display, Entry, Game, GameSpec, Person, Playlist, Role, Seat, Table
from tabletop.rendering.renderer import Renderer
from tabletop.rendering.snapshots import Snapshot

pytestmark = pytest.mark.parametrize("kind", all_kinds(), ids=lambda kind: kind.slug)
seeds = given(seed=st.integers(0, 2**32))
ATTEMPTS = 150
STAGE = Seat(999, "stage", (Person("Big screen"),), Role.STAGE, display=Display.STAGE)


@cache
def content_for(game):
    return read_folder(content_kind_of(game).starters[0]).content


def driver_for(kind):
    return import_module(f"tests.contract.{kind.slug}_driver")


def random_game(game, seed):
    """Each accepted move's log entry, with the state after it."""
    engine, driver, rng = kind_of(game).engine, driver_for(kind_of(game)), Random(seed)
    options, players = driver.setup(content_for(game), rng)
    state = engine.start(content_for(game), options, players, f"seed-{seed}")
    played, now = [(Entry(0, None, Start(), deal=state), state)], 0
    for attempt in range(ATTEMPTS):
        now += rng.choice([0.5, 1, 6])
        seats = driver.seats(state)
        if (due := engine.deadline(state)) is not None and due <= now:
            now, seat, move = due, None, Tick()
        elif rng.random() < 0.04:
            change = Arrive(Player(100 + attempt)) if len(seats) < 3 else Depart(rng.choice(seats))
            seat, move = None, rng.choice([change, AddTime(30), Hint()])
        else:
            seat, move = driver.candidate(state, rng)
        moment = Moment(now, tuple(other for other in seats if rng.random() < 0.1))
        try:
            state = engine.apply(state, seat, move, moment)
        except Refused:
            assert not isinstance(move, Tick | Arrive | Depart)
            continue
        played.append((Entry(now, seat, move, moment.absent), state))
        if engine.outcome(state):
            break
    return played


def table_for(kind, state, numbers, *others):
    """A table in the middle of a game, with a seat for each of these numbers."""
    seats = tuple(Seat(number, f"device-{number}", (Person(f"P{number}"),)) for number in numbers)
    playlist = Playlist((GameSpec(kind.slug, kind.slug, state.deal.options, "A game"),), "A game")
    game = Game(str(UUID(int=0)), state, 0, tuple(numbers), "")
    return Table("CODE", playlist, "", seats=(*seats, *others), game=game)


def through_json(value):
    return msgspec.json.decode(encode(value))


@seeds
def test_a_log_replays_to_the_same_states(kind, seed):
    entries, states = zip(*random_game(kind.slug, seed), strict=True)
    replayed = steps(kind.slug, through_json(entries))
    assert tuple(step.state for step in replayed) == states


@seeds
def test_a_state_survives_the_store(kind, seed):
    for _, state in random_game(kind.slug, seed)[::5]:
        assert typed_state(kind.slug, through_json(state)) == state


@seeds
def test_the_deal_is_left_alone(kind, seed):
    (_, opening), *_, (_, last) = random_game(kind.slug, seed) * 2
    assert last.deal is opening.deal


@seeds
@settings(max_examples=25)
def test_a_view_is_the_same_whatever_the_secrets_that_its_seat_has_not_earned(kind, seed):
    driver, rng, changed = driver_for(kind), Random(seed), 0
    for _, state in random_game(kind.slug, seed)[::2]:
        for seat in [None, *driver.seats(state)]:
            twin = driver.twin(state, seat, rng)
            changed += twin != state
            assert kind.engine.view(twin, seat, False) == kind.engine.view(state, seat, False)
    assert changed


@seeds
@settings(max_examples=10)
def test_a_stages_page_is_the_same_whatever_the_secrets(kind, seed):
    def page(state, now):
        table = table_for(kind, state, driver.seats(state), STAGE)
        return Renderer("en").render(Snapshot(table, loaded, now), STAGE)

    driver, rng, changed = driver_for(kind), Random(seed), 0
    loaded, played = LoadedRelease(kind.slug, content_for(kind.slug)), random_game(kind.slug, seed)
    for entry, state in [*played[::4], played[-1]]:
        twin = driver.twin(state, None, rng)
        changed += twin != state
        assert page(twin, entry.at) == page(state, entry.at)
        assert f"seed-{seed}".encode() not in page(state, entry.at)
    assert changed


@seeds
def test_a_view_can_key_a_cache_and_be_presented(kind, seed):
    for entry, state in random_game(kind.slug, seed)[::10]:
        for seat in [None, *driver_for(kind).seats(state)]:
            view = kind.engine.view(state, seat, False)
            assert {view} == {kind.engine.view(state, seat, False)}
            shown = kind.present(content_for(kind.slug), view, "CODE", entry.at)
            assert f"seed-{seed}".encode() not in encode(shown)


@pytest.mark.parametrize("stages", [(), (STAGE,)], ids=["whole", "beside a stage"])
@seeds
@settings(max_examples=5)
def test_sending_only_the_changes_ends_in_the_same_screen_as_sending_it_all(kind, stages, seed):
    def keys(html):
        return dict(re.findall(rb'<div id="([\w-]+)" data-region="([^"]+)"', html))

    played, loaded = random_game(kind.slug, seed), LoadedRelease(kind.slug, content_for(kind.slug))
    numbers = {number for _, state in played for number in driver_for(kind).seats(state)}
    renderers, shown, snapshot = defaultdict(lambda: Renderer("en")), defaultdict(dict), None
    for entry, state in played:
        table = table_for(kind, state, numbers, *stages)
        snapshot = Snapshot(table, loaded, entry.at, snapshot)
        playing = [seat for seat in table.seats if seat.number in driver_for(kind).seats(state)]
        for seat in [*stages, *playing][:2]:
            shown[seat] |= keys(renderers[seat].render(snapshot, seat))
            assert keys(Renderer("en").render(snapshot, seat)).items() <= shown[seat].items()


@seeds
def test_views_made_together_are_those_made_alone(kind, seed):
    for _, state in random_game(kind.slug, seed)[::3]:
        seats = [*driver_for(kind).seats(state), None]
        alone = [kind.engine.view(state, seat, False) for seat in seats]
        assert list(kind.engine.views(state, seats, False)) == alone


@seeds
def test_a_voice_changes_only_as_players_come_and_go(kind, seed):
    for (_, before), (entry, after) in pairwise(random_game(kind.slug, seed)):
        if not isinstance(entry.move, Arrive | Depart):
            for seat in driver_for(kind).seats(after):
                assert kind.engine.voice(after, seat) == kind.engine.voice(before, seat)


@seeds
def test_a_tick_settles_its_deadline(kind, seed):
    _, state = random_game(kind.slug, seed)[-1]
    due = kind.engine.deadline(state)
    for _ in range(500):
        if due is None:
            return
        state = kind.engine.apply(state, None, Tick(), Moment(due))
        due, settled = kind.engine.deadline(state), due
        assert due is None or due >= settled
    pytest.fail("The deadlines never end.")


@seeds
def test_ending_gives_everyone_a_verdict_and_stops_play(kind, seed):
    engine, driver = kind.engine, driver_for(kind)
    entry, state = random_game(kind.slug, seed)[-1]
    if not engine.outcome(state):
        state = engine.apply(state, None, End(), Moment(entry.at))
    assert set(engine.outcome(state).verdicts) == set(driver.seats(state))
    assert engine.deadline(state) is None
    with pytest.raises(Refused):
        engine.apply(state, *driver.candidate(state, Random(seed)), Moment(entry.at))


@seeds
def test_whoever_ends_a_game_gains_nothing_and_makes_nobody_else_lose(kind, seed):
    engine = kind.engine
    entry, state = random_game(kind.slug, seed)[0]
    for seat in driver_for(kind).seats(state):
        outcome = engine.outcome(engine.apply(state, seat, End(), Moment(entry.at)))
        assert "lost" not in [verdict for each, verdict in outcome.verdicts.items() if each != seat]
        assert outcome.verdicts[seat] == "lost" or not outcome.ranked


@seeds
def test_a_stranger_can_make_no_move(kind, seed):
    rng = Random(seed)
    for entry, state in random_game(kind.slug, seed)[::5]:
        _, move = driver_for(kind).candidate(state, rng)
        with pytest.raises(Refused):
            kind.engine.apply(state, 99, move, Moment(entry.at))
