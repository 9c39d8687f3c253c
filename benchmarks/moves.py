"""The CPU time of every kind of move that stays within a phase, through a real server on Redis.

python -m benchmarks.moves [--tables 40] [--rounds 5]

Each is set against the comparison's mix: a dial, a call-out and a ruling-out (or its undoing) in
equal parts, outside a lesson. It fails if a kind is left out, or if a seat's move costs over 1.5
times the mix. Linux only: the servers are pinned to one core, and these players to another.
"""

import argparse
import asyncio
import math
import os
import random
import sys
import time
from contextlib import ExitStack
from statistics import fmean

from django.conf import settings

from accounts.models import User
from benchmarks.live_tables import SEATS, Clock, Room
from cases.content import COLOURS, SHAPES
from games.engine import arrests, evidence
from games.engine.state import FLIP_SECONDS
from mansion.engine.state import slugs_of
from tabletop.core.registry import all_kinds, kind_of
from tabletop.core.rules.presence import GRACE_SECONDS
from tests.support.servers import Server
from tests.support.services import Redis
from tests.support.simulated_players import Seat

BUDGET = 1.5
TEACHER = "teacher: "
TALK = {"phrase", "chat", "point"}
CHANGE_PHASE = {"start", "rematch", "next", "end", "check", "clue"}
ONLY_IN_LESSONS = {"raise_hand"}
NEVER_IN_LESSONS = {
    *("rename", "share", "unshare", "admit", "remove", "leave", "make_host"),
    *("pause", "resume", "allow_chat", "chat", "pass_turn", "rule_out_cleared"),
}
dice = random.Random(1)


def anyone(**fields):
    return lambda table: (dice.randrange(SEATS), fields)


def by(number, **fields):
    return lambda table: (number, fields)


def symbol():
    return {"shape": dice.choice(SHAPES), "variant": dice.randint(1, 5)}


async def in_the_lobby(room, kind, turn):
    if kind.teams:
        for team in (0, 1):
            await room.time("choose_team", by(turn % SEATS, team=(turn + team + 1) % 2))
    if not room.lesson:
        await room.time("share", lambda table: (1, {"name": f"Mia {table.index} {turn}"}))
        await room.time("unshare", by(1, person=1))


async def at_any_table(room, kind, turn):
    def somewhere(table):
        return turn % SEATS, {"x": dice.randrange(1000), "y": dice.randrange(1000)}

    await room.talk("phrase", lambda t: (turn % SEATS, {"phrase": dice.choice([*kind.phrases])}))
    await room.talk("point", somewhere)
    await (in_a_lesson if room.lesson else with_a_host)(room, turn)


async def in_a_lesson(room, turn):
    await room.time("raise_hand", anyone())
    for control in ("lower-hands", "pause", "resume", "message"):
        await room.order(control, name=TEACHER + control, text=f"{turn + 1} minutes left")


async def with_a_host(room, turn):
    await room.time("allow_chat", by(0, allowed="true"))
    await room.talk("chat", lambda table: (1, {"text": f"Look at {dice.random()}"}))
    await room.time("rename", lambda table: (1, {"name": f"Zoe {table.index} {turn}"}))
    await room.time("pause", anyone())
    await room.time("resume", anyone())
    await room.time("make_host", by(0, seat=1))
    await room.time("make_host", by(1, seat=0))
    await room.time("leave", by(SEATS - 1))
    await room.time("return", by(SEATS - 1))
    for table in room.tables:
        path = f"/api/v1/tables/{table.code}/seats/"
        await Seat(room.session, [room.url]).request("POST", path, json={"role": "spectator"})
    await room.time("admit", by(0, seat=SEATS + turn, role="spectator"))
    await room.time("remove", by(0, seat=SEATS + turn))


async def with_someone_away(room):
    for table in room.tables:
        table.streams[SEATS - 1].cancel()
    await asyncio.sleep(GRACE_SECONDS + 1.5)
    await room.time("excuse", by(0, seat=SEATS - 1))
    await room.time("return", by(SEATS - 1), "with no stream")


async def the_mix(room):
    def card_in_hand(table):
        member = dice.choice(table.state.crew)
        return member.seat, {"suspect": dice.choice(member.hand)}

    await room.time("dial", lambda table: (table.state.operator.seat, symbol()))
    await room.time("call_out", lambda table: (dice.randrange(SEATS), symbol()))
    cards = {table: card_in_hand(table) for table in room.tables}
    await room.time("rule_out", cards.get)
    await room.time("restore", cards.get)


def operator(**fields):
    return lambda table: (table.state.operator.seat, fields)


async def earn_a_clue(room):
    def right_dial(index):
        def choose(table):
            shape, variant, _ = (state := table.state).hidden[index]
            return state.operator.seat, {"shape": shape, "variant": variant}

        return choose

    for index in range(len(SHAPES)):
        await room.move("dial", right_dial(index))
    await room.move("check", operator())
    await asyncio.sleep(FLIP_SECONDS + 0.5)


async def museum(room, rounds):
    def any_suspect(table):
        return 0, {"suspect": dice.choice(table.state.deal.cards).slug}

    def colour(table):
        colours = [each for each in COLOURS if evidence.deck(table.state, each)]
        return dice.randrange(SEATS), {"colour": dice.choice(colours)}

    for turn in range(rounds):
        for _ in range(3):
            await the_mix(room)
        await room.time("pass_codex", operator())
        for is_open in ("true", "false"):
            await room.time("show_hand", by(turn % SEATS, open=is_open))
        await room.time("hint", by(0), "asked for")
        await room.time("decline_hint", by(1))
        await room.time("arrest", any_suspect, "proposed")
        await room.time("withdraw", by(1))
        for is_on in ("true", "false"):
            await room.time("choose_aids", by(turn % SEATS, aids="marked_cards", on=is_on))
        await at_any_table(room, kind_of("museum"), turn)
    for number in range(SEATS - 1):
        await room.time("hint", by(number), "asked for")
    for number in (SEATS - 1, 0, 1):
        await room.time("hint", by(number), "given")
    if room.lesson:
        for control in ("hint", "add-time") * 2:
            await room.order(control, name=TEACHER + control)
    await earn_a_clue(room)
    for _ in range(rounds):
        await room.time("suggest", colour)
    await room.move("clue", colour)
    for number in range(SEATS):  # Late, since the end of a search would be timed with other moves.
        await room.time("explore", by(number, area=number))


async def museum_gang(room, rounds):
    """Arresting any culprit but the last leaves the search going."""

    def culprit(number):
        return lambda table: (number, {"suspect": arrests.at_large(table.state)[0]})

    for _ in range(2):
        await room.move("arrest", culprit(0))
        await room.time("confirm", culprit(1))


async def witnesses(room, rounds):
    """A calm puzzle, whose statements are shared out and whose rulings-out need reasons."""

    def held_statement(table):
        held = table.state.held[0]
        return held.seat, {"statement": held.id}

    def card_in_hand(table):
        member = dice.choice(table.state.crew)
        return member.seat, {"suspect": dice.choice(member.hand)}

    def with_a_reason(table):
        seat, fields = cards[table]
        return seat, {**fields, "because": dice.choice(table.state.statements).id}

    while all(table.state.held for table in room.tables):
        await room.time("show_statement", held_statement)
    for _ in range(2 * rounds):
        cards = {table: card_in_hand(table) for table in room.tables}
        await room.time("rule_out", with_a_reason, "with a reason")
        await room.time("restore", cards.get, "among witnesses")


async def whole_room(room, rounds):
    """One clue is earned, so that there are suspects to clear."""
    for _ in range(rounds):
        await room.time("pass_turn", by(0))
    await earn_a_clue(room)
    await room.move("clue", by(0, colour=COLOURS[0]))
    await room.time("rule_out_cleared", by(0))


async def beside_a_stage(room, rounds):
    for turn in range(rounds):
        for display in ("whole", "controller"):
            await room.time("choose_display", by(turn % SEATS, display=display))


async def mansion(room, rounds):
    """Both teams play at once. No guess is right, since none has the first suspect."""

    def member(table, team, place):
        return table.state.team(team)[place].seat

    def cards(table, first=None):
        columns = table.state.deal.columns
        row = [dice.randrange(1, len(column.cards)) for column in columns]
        return slugs_of(columns, row if first is None else (first, *row[1:]))

    def note(table):
        column = dice.choice(table.state.deal.columns)
        fields = {"category": column.slug, "card": dice.choice(column.cards), "mark": "out"}
        return dice.randrange(SEATS), fields

    async def agree(type, team, *, first=None, is_timed=True):
        rows = {table: cards(table, first) for table in room.tables}
        await room.time(type, lambda t: (member(t, team, 0), rows[t]), "proposed")
        name = f"{type}, agreed" if is_timed else None
        await room.move(type, lambda t: (member(t, team, 1), rows[t]), name=name)

    await agree("set", 0, first=0)
    await agree("set", 1, first=0, is_timed=False)  # This ends the phase.
    for turn in range(rounds):
        await room.time("suggest", lambda table: (dice.randrange(SEATS), cards(table)))
        await room.time("mark", note)
        await room.time("guess", lambda table: (0, cards(table)), "proposed")
        await room.time("withdraw", by(0))
        await agree("guess", turn % 2)
        if room.lesson:
            await room.order("hint", name=TEACHER + "hint")
        else:
            await room.time("hint", lambda table, team=turn % 2: (member(table, team, 0), {}))
        await at_any_table(room, kind_of("mansion"), turn)


DUEL = {"deck": "prank", "rounds": 1, "simultaneous": True, "hints": True}
GAMES = [  # Each script, its game, and how that is asked for by a host and in a lesson.
    (museum, "museum", {"case": "grand-opening"}, "grand-opening"),
    (museum_gang, "museum", {"case": "three-ring-circus"}, "three-ring-circus"),
    (witnesses, "museum", {"case": "viking-feast"}, "viking-feast"),
    (whole_room, "museum", {"case": "grand-opening", "whole_room": True}, None),
    (beside_a_stage, "museum", {"case": "grand-opening"}, "grand-opening"),
    (mansion, "mansion", DUEL, "prank/duel"),
    (beside_a_stage, "mansion", DUEL, "prank/duel"),
]


async def play(room, script, kind, rounds):
    async with room.connected():
        for turn in range(max(rounds, SEATS) if script in (museum, mansion) else 0):
            await in_the_lobby(room, kind, turn)
        await room.start()
        await asyncio.to_thread(wait_until_idle, room.clock)
        await script(room, rounds)
        if script in (museum_gang, mansion):  # The museum's searches are still ending.
            await with_someone_away(room)


def measure(server, clock, count, rounds):
    """Milliseconds for each kind of move, by game and by whether it was in a lesson."""
    teacher, costs = User.objects.create_superuser("teacher"), {}
    for script, game, options, activity in GAMES:
        for is_lesson in (False, True) if activity else (False,):
            room = Room(server.url, clock)
            if is_lesson:
                room.open_lesson(count, teacher, f"{game}:{activity}")
            else:
                room.open_tables(count, teacher, game, options)
            if script is beside_a_stage:
                room.add_stages(teacher)
            asyncio.run(play(room, script, kind_of(game), rounds))
            means = {name: trimmed_mean(lots) for name, lots in room.costs.items()}
            costs.setdefault((game, is_lesson), {}).update(means)
    return costs


def trimmed_mean(lots):
    """Without the dearest tenth and the cheapest. A garbage collection costs as much as dozens of
    moves, and falls on whichever lot is running, whatever made the garbage.
    """
    cut = math.ceil(len(lots) / 10) if len(lots) > 2 else 0
    return fmean(sorted(lots)[cut : len(lots) - cut])


def left_out(kind, is_lesson, names):
    impossible = set(NEVER_IN_LESSONS if is_lesson else ONLY_IN_LESSONS)
    if not kind.teams:
        impossible.add("choose_team")
    if not kind.engine.aids:
        impossible.add("choose_aids")
    if is_lesson and kind.slug == "mansion":  # Only the teacher gives these.
        impossible.add("hint")
    timed = {name.partition(",")[0] for name in names}
    return sorted({*kind.seat_moves, *TALK} - CHANGE_PHASE - impossible - timed)


def report(costs):
    usual = costs["museum", False]
    mix = fmean([usual["dial"], usual["call_out"], fmean([usual["rule_out"], usual["restore"]])])
    print(f"The mix: {mix:.2f} ms of CPU a move. A teacher's order is shared among the tables.")
    failures = 0
    for kind in all_kinds():
        alone, in_lesson = (costs.get((kind.slug, is_lesson), {}) for is_lesson in (False, True))
        print(f"\n{kind.slug:28}{'with a host':>18}{'in a lesson':>18}")
        for name in sorted({*alone, *in_lesson}):
            pair = [alone.get(name), in_lesson.get(name)]
            cells = "".join(f"{ms:9.2f} ms {ms / mix:4.1f}×" if ms else " " * 18 for ms in pair)
            is_over = max(filter(None, pair)) > BUDGET * mix and not name.startswith(TEACHER)
            failures += is_over
            print(f"{name:28}{cells}{'  over budget' * is_over}".rstrip())
        for is_lesson, names in ((False, alone), (True, in_lesson)):
            for name in left_out(kind, is_lesson, names):
                failures += 1
                print(f"Left out{' in a lesson' * is_lesson}: {name}")
    print(f"\n{failures} failing")
    return 1 if failures else 0


def wait_until_idle(clock):
    """A new site draws its starter rooms in the background, and a new game its first scene."""
    while True:
        began = clock.ms()
        time.sleep(0.5)
        if clock.ms() - began < 25:
            return


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=40)
    parser.add_argument("--rounds", type=int, default=5, choices=range(1, 11))
    arguments = parser.parse_args()
    with ExitStack() as running:
        os.sched_setaffinity(0, {0})
        store = running.enter_context(Redis(fsync="everysec"))
        settings.REDIS_URL = store.url  # This process sets the tables up, and peeks at them.
        server = Server(settings.HOME, MACGUFFIN_RATE_LIMITS="off", REDIS_URL=store.url)
        running.callback(server.stop)
        os.sched_setaffinity(0, {1})
        wait_until_idle(clock := Clock([server.process.pid, store.process.pid]))
        return report(measure(server, clock, arguments.tables, arguments.rounds))


if __name__ == "__main__":
    sys.exit(main())
