"""Whole games of both kinds at a human pace, on one core, with a wave of 30 tables half way.

python -m benchmarks.whole_games [--tables 500] [--seconds 90] [--store redis|embedded]

A move is timed until every seat's stream has it, at all but the wave's own tables. A scene is timed
from when its four seats ask for it until they all have it.
Linux only: the servers are pinned to one core, and these players to another.
"""

import argparse
import asyncio
import gc
import json
import math
import os
import random
import resource
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil

from cases.content import COLOURS
from games.engine import evidence
from games.engine.deduction import is_cleared
from tests.support.servers import Server
from tests.support.services import Redis
from tests.support.simulated_players import open_session, open_table

WAVE = 30
WAVE_SECONDS = 10
PING_SECONDS = 12
CARDS = {
    "suspect": ["amber", "lily", "rusty"],
    "method": ["cyanide", "shot"],
    "motive": ["fame", "love"],
    "place": ["closet", "garden"],
}


async def think(seconds):
    await asyncio.sleep(random.uniform(0.5, 1.5) * seconds)


class Table:
    def __init__(self, run, seats, timings):
        self.run, self.seats, self.timings = run, seats, timings
        self.started, self.scenes = None, []
        self.versions = [-1] * len(seats)
        self.heard = asyncio.Event()

    async def listen(self, seat):
        async for version, _ in seat.events():
            self.versions[seat.number] = version
            self.heard.set()

    async def ping(self, seat):
        while True:
            await think(PING_SECONDS)
            await seat.ping()

    async def all_reach(self, version):
        while min(self.versions) < version:
            self.heard.clear()
            await self.heard.wait()

    async def move(self, number, type, **fields):
        sent, version = time.perf_counter(), max(self.versions) + 1
        if await self.seats[number].move(type, **fields):
            await self.all_reach(version)
            self.timings.append((sent, time.perf_counter() - sent))

    async def play(self, game):
        await self.all_reach(0)
        self.started = time.perf_counter()
        await self.move(0, "start")
        while True:
            await game(self)
            self.run.games += 1
            await think(8)
            await self.move(0, "rematch")

    def state(self):
        return self.run.server.state(self.seats[0].code)


async def museum(table):
    """About 45 seconds a scene. The arrest comes early enough for a short run to see many."""
    for _ in range(random.randint(1, 4)):
        state, asked = table.state(), time.perf_counter()
        picture = f"/museum/scenes/{table.seats[0].code}/{state.scene.key}.jpg"
        answers = await asyncio.gather(*(seat.request("GET", picture) for seat in table.seats))
        assert all(status == 200 for status, _ in answers), answers
        table.scenes.append((asked, time.perf_counter() - asked))
        operator = state.operator.seat
        for shape, variant, _ in state.hidden:
            await think(6)
            await table.move((operator + 1) % 4, "call_out", shape=shape, variant=variant)
            await think(1.5)
            await table.move(operator, "dial", shape=shape, variant=variant)
        await table.move(operator, "check")
        await asyncio.sleep(3.5)
        colour = random.choice([colour for colour in COLOURS if evidence.deck(state, colour)])
        await table.move(operator, "clue", colour=colour)
        state = table.state()
        for member in state.crew:
            for card in state.deal.cards:
                is_held = card.slug in member.hand and card.slug not in state.ruled_out
                if is_held and is_cleared(card, state.drawn, 1):
                    await think(0.5)
                    await table.move(member.seat, "rule_out", suspect=card.slug)
    await table.move(0, "arrest", suspect=state.deal.culprits[0].slug)
    await table.move(1, "confirm", suspect=state.deal.culprits[0].slug)


async def mansion(table):
    """One against one, a guess every eight seconds."""

    def row():
        return {category: random.choice(slugs) for category, slugs in CARDS.items()}

    for setter in (0, 1):
        await think(6)
        mystery = row()
        await table.move(setter, "set", **mystery)
        for guess in [row() for _ in range(random.randint(1, 7))] + [mystery]:
            await think(8)
            await table.move(1 - setter, "guess", **guess)
            if guess == mystery:
                break


class Run:
    def __init__(self, server, processes):
        self.server, self.processes = server, processes
        self.moves, self.steady, self.wave, self.games = [], [], [], 0

    async def table(self, session, is_museum, delay, *, is_of_wave=False):
        await asyncio.sleep(delay)
        game = ("museum", 4, {}) if is_museum else ("mansion", 2, {"rounds": 1})
        seats = await open_table(session, [self.server.url], *game[:2], **game[2])
        table = Table(self, seats, [] if is_of_wave else self.moves)
        (self.wave if is_of_wave else self.steady).append(table)
        chores = [chore(seat) for seat in table.seats for chore in (table.listen, table.ping)]
        await asyncio.gather(table.play(museum if is_museum else mansion), *chores)

    def cpu_seconds(self):
        return sum(sum(psutil.Process(process.pid).cpu_times()[:2]) for process in self.processes)

    async def measure(self, tables, seconds):
        ramp = tables / 12
        async with open_session() as session:
            steady = [self.table(session, n % 2, ramp * n / tables) for n in range(tables)]
            wave = [
                self.table(session, True, ramp + seconds / 2, is_of_wave=True) for _ in range(WAVE)
            ]
            playing = asyncio.gather(*steady, *wave)
            await asyncio.wait([playing], timeout=ramp)
            start, cpu, self.games = time.perf_counter(), self.cpu_seconds(), 0
            psutil.cpu_times_percent(percpu=True)
            await asyncio.wait([playing], timeout=seconds)
            stolen = psutil.cpu_times_percent(percpu=True)[0].steal / 100
            busy = (self.cpu_seconds() - cpu) / seconds
            playing.cancel()
            with suppress(asyncio.CancelledError):
                await playing
        wave_at = start + seconds / 2
        scenes = [scene for table in self.steady for scene in table.scenes]
        served = [table for table in self.wave if table.scenes]
        never = [(wave_at, math.inf)] * (WAVE - len(served))
        firsts = [table.scenes[0] for table in served] + never
        from_start = [(t.started, sum(t.scenes[0]) - t.started) for t in served] + never
        figures = {
            "tables": tables,
            "moves": spread(self.moves, start, start + seconds),
            "moves during the wave": spread(self.moves, wave_at, wave_at + WAVE_SECONDS),
            "scenes": spread(scenes, start, start + seconds),
            "the wave's first scenes": spread(firsts),
            "the same, from pressing Start": spread(from_start),
            "games finished": self.games,
            "core busy": round(busy, 2),
            "core stolen by the host": round(stolen, 2),
            "server MB": psutil.Process(self.server.process.pid).memory_info().rss >> 20,
        }
        print(json.dumps(figures))


def spread(timings, start=0, end=math.inf):
    ms = sorted(round(took * 1000, 1) for at, took in timings if start <= at < end)
    if not ms:
        return {"count": 0}
    return {"count": len(ms), "p50 ms": ms[len(ms) // 2], "p99 ms": ms[len(ms) * 99 // 100]}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=500)
    parser.add_argument("--seconds", type=int, default=90)
    parser.add_argument("--store", choices=["redis", "embedded"], default="redis")
    arguments = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]  # Each seat holds a stream.
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with ExitStack() as running:
        os.sched_setaffinity(0, {0})
        home = Path(running.enter_context(tempfile.TemporaryDirectory()))
        store = (
            running.enter_context(Redis(fsync="everysec")) if arguments.store == "redis" else None
        )
        server = Server(home, MACGUFFIN_RATE_LIMITS="off", REDIS_URL=store.url if store else "")
        running.callback(server.stop)
        os.sched_setaffinity(0, {1})
        processes = [server.process, *([store.process] if store else [])]
        gc.disable()  # The players' own pauses would be timed as the server's.
        asyncio.run(Run(server, processes).measure(arguments.tables, arguments.seconds))


if __name__ == "__main__":
    main()
