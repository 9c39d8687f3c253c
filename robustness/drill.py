"""Kills servers under 100 playing tables, then compares what players were told with what was kept.

python -m robustness.drill server|embedded [--faults 50] [--tables 100]

One more fault lasts long enough to count as an outage, after which players resume their games.
"""

import argparse
import asyncio
import json
import random
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import psutil
import redis

from cases.content import SHAPES
from tabletop.live.uptime import GAP_SECONDS
from tests.support.servers import MACGUFFIN, Server, environment, macguffin
from tests.support.services import PostgreSQL, Redis
from tests.support.simulated_players import NETWORK_ERRORS, open_session, open_table

LATEST_SETTLING = 2
MOST_MEGABYTES = 400
OUTAGE_SECONDS = GAP_SECONDS + 2
CARDS = {
    "suspect": ["amber", "lily", "rusty"],
    "method": ["cyanide", "shot", "stabbed"],
    "motive": ["fame", "love", "money"],
    "place": ["closet", "garden", "kitchen"],
}
STORED = """
import json
from accounts.models import Result
from tabletop.live import loop, tables
from tabletop.models import GameRecord
games = list(GameRecord.objects.order_by("finished_at").values("id", "code", "log", "finished_at"))
games = [game | {"finished_at": game["finished_at"].timestamp()} for game in games]
results = list(Result.objects.values_list("game_id", "seat"))
gaps = json.loads(loop.run(tables.store().uptime()))["gaps"]
print(json.dumps([games, results, gaps], default=str))
"""


def log(line):
    print(time.strftime("%X"), line, file=sys.stderr)


def signature(move):
    """A move's fields, whether as it was sent or as it was logged."""
    fields = {name: value for name, value in move.items() if name != "cards"}
    return fields | move.get("cards", {})


def gaps_crossed(deals, finishes, reads, gaps):
    """How many outages a table's games ran through, as a range.

    A deal may be in flight at one, and two count as one if nothing touched the table in between.
    """
    surely = perhaps = 0
    for (asked, acknowledged), finished in zip(deals, finishes, strict=False):
        since = 0
        for gap in gaps:
            if finished >= gap["end"] and asked < gap["start"]:
                perhaps += 1
                surely += any(max(since, acknowledged) <= at < gap["end"] for at in reads)
                since = gap["end"]
    return range(surely, perhaps + 1)


class Worker:
    def __init__(self, env):
        self.env = env
        self.start()

    def start(self):
        self.process = subprocess.Popen(
            [MACGUFFIN, "worker"], env=self.env, stderr=subprocess.DEVNULL
        )

    def kill(self):
        self.process.kill()
        self.process.wait()


class Stack:
    """The processes, each fault that can befall them, and whether the rest can serve meanwhile."""

    def __init__(self, kind, running):
        home = Path(running.enter_context(tempfile.TemporaryDirectory()))
        settings = {"MACGUFFIN_RATE_LIMITS": "off"}
        self.up_since, self.redis = time.time(), None
        if kind == "embedded":
            self.webs = [Server(home, **settings)]
            self.faults = [("app", self.webs[0].kill, self.webs[0].start, False)]
        else:
            store, sql = running.enter_context(Redis()), running.enter_context(PostgreSQL())
            settings |= {"REDIS_URL": store.url, "DATABASE_URL": sql.url}
            macguffin(home, "prepare", **settings)
            self.webs = [Server(home, command="web", **settings) for _ in range(2)]
            self.redis, worker = (
                redis.Redis.from_url(store.url),
                Worker(environment(home, **settings)),
            )
            running.callback(worker.kill)
            self.faults = [  # The last stops the whole site.
                *(("web", web.kill, web.start, True) for web in self.webs),
                ("worker", worker.kill, worker.start, True),
                ("redis", store.stop, store.start, False),
            ]
            self.sql_restart = ("postgresql", lambda: sql.stop(signal.SIGINT), sql.start, False)
        for web in self.webs:
            running.callback(web.kill)

    def earliest_due(self):
        if self.redis:
            code, due = self.redis.zrange("macguffin:due", 0, 0, withscores=True)[0]
            return code.decode(), due
        with closing(sqlite3.connect(self.webs[0].home / "live.sqlite3")) as store:
            return store.execute("SELECT code, min(due) FROM tables").fetchone()


class Drill:
    def __init__(self, stack):
        self.stack, self.is_over = stack, False
        self.told = defaultdict(list)
        self.deals = defaultdict(list)  # When each was asked for, and when it was acknowledged.
        self.reads = defaultdict(list)  # When each was answered.
        self.resumes = Counter()
        self.downtimes = []  # From and until when no move could be made.
        self.seen = Counter()
        self.counts = Counter()
        self.latest = self.megabytes = 0
        self.reported = None  # The last table that was logged as late.

    async def make(self, seats, number, type, **fields):
        if await seats[number].move(type, **fields):
            self.told[seats[0].code].append(signature({"type": type, **fields}))

    async def deal(self, seats, type):
        for seat in seats:  # Only those who are connected are dealt in.
            await seat.ping()
        asked = time.time()
        if await seats[0].move(type):
            self.told[seats[0].code].append({"type": "start"})
            self.deals[seats[0].code].append((asked, time.time()))

    async def play(self, seats, take_turn):
        await self.deal(seats, "start")
        while not self.is_over:
            table = await seats[0].table()
            self.reads[seats[0].code].append(time.time())
            if table["phase"] in ("solved", "lost", "finished"):
                await self.deal(seats, "rematch")
            elif table["paused"]:
                self.resumes[seats[0].code] += await seats[0].move("resume")
            else:
                await take_turn(seats, table)
            # A request settles an overdue deadline too, so leave room for the timers to be late.
            await asyncio.sleep(random.uniform(1, 6))
        await self.make(seats, 0, "end")

    async def museum_turn(self, seats, table):
        view = table["view"]
        if table["phase"] == "last_chance":
            await self.make(seats, 0, "arrest", suspect=view["last_line_up"][0])
            await self.make(seats, 1, "confirm", suspect=view["last_line_up"][0])
        elif table["phase"] == "searching":
            operator = 0 if view["operator"] else 1
            for shape in SHAPES:
                await self.make(seats, operator, "dial", shape=shape, variant=random.randint(1, 5))
            await self.make(seats, operator, "check")

    async def mansion_turn(self, seats, table):
        for _ in range(3):
            cards = {category: random.choice(slugs) for category, slugs in CARDS.items()}
            await self.make(seats, 0, "set" if table["phase"] == "setting" else "guess", **cards)

    async def watch(self, seat, reads):
        """Holds a stream, and cuts it now and then. Some never read past the snapshot."""
        while True:
            with suppress(*NETWORK_ERRORS):
                async with asyncio.timeout(random.uniform(5, 20) if reads else None):
                    async for version, _ in seat.events():
                        self.seen[seat.code] = max(self.seen[seat.code], version)
                        if not reads:
                            await asyncio.sleep(3600)
            self.counts["streams cut"] += 1
            await asyncio.sleep(1)

    async def monitor(self):
        """A deadline that an outage pauses must leave the index as promptly as one that is met."""
        while True:
            await asyncio.sleep(0.1)
            up_since, now = self.stack.up_since, time.time()
            with suppress(redis.RedisError, sqlite3.OperationalError, psutil.Error):
                code, due = await asyncio.to_thread(self.stack.earliest_due)
                if up_since and up_since == self.stack.up_since:
                    self.latest = max(self.latest, late := now - max(due, up_since))
                    if late > LATEST_SETTLING and self.reported != code:
                        self.reported = code
                        log(f"table {code} is {late:.1f} s late")
                for web in self.stack.webs:
                    used = psutil.Process(web.process.pid).memory_info().rss / 2**20
                    self.megabytes = max(self.megabytes, used)

    async def break_things(self, count):
        faults = [self.stack.faults[n % len(self.stack.faults)] for n in range(count)]
        faults += [self.stack.sql_restart] * 3 if self.stack.redis else []
        plan = [(fault, random.uniform(0, 0.5)) for fault in random.sample(faults, len(faults))]
        plan.insert(len(plan) // 2, (self.stack.faults[-1], OUTAGE_SECONDS))
        for (name, stop, start, others_serve), seconds in plan:
            await asyncio.sleep(random.uniform(2.2, 3))
            stopped = time.time()
            if not others_serve:
                self.stack.up_since = None
            await asyncio.to_thread(stop)
            await asyncio.sleep(seconds)
            await asyncio.to_thread(start)
            if not others_serve:
                self.downtimes.append((stopped, time.time()))
            self.stack.up_since = self.stack.up_since or time.time()
            self.counts[f"{name} stopped"] += 1
            log(f"{name} is back after {time.time() - stopped:.1f} s")
        await asyncio.sleep(3)
        self.is_over = True

    async def run(self, tables, faults):
        urls = [web.url for web in self.stack.webs]
        match = {"opponent": "mastermind", "pace": 0.5, "step_seconds": 5, "rounds": 1}
        async with open_session() as session:
            games = []
            for _ in range(tables // 2):
                museum = await open_table(session, urls, "museum", 2, seconds=20)
                mansion = await open_table(session, urls, "mansion", 1, **match)
                games += [(museum, self.museum_turn), (mansion, self.mansion_turn)]
            chores = [self.watch(seats[0], reads=n % 10 > 1) for n, (seats, _) in enumerate(games)]
            background = asyncio.gather(self.monitor(), *chores)
            await asyncio.gather(self.break_things(faults), *(self.play(*game) for game in games))
            await asyncio.sleep(5)
            background.cancel()
            with suppress(asyncio.CancelledError):
                await background
            self.counts["requests repeated"] = sum(s.retries for seats, _ in games for s in seats)
            versions = {seats[0].code: (await seats[0].table())["version"] for seats, _ in games}
        return self.compare(
            {seats[0].code: [s.number for s in seats] for seats, _ in games}, versions
        )

    def compare(self, people, versions):
        games, results, gaps = json.loads(self.stack.webs[0].shell(STORED))
        kept, logged, finishes = defaultdict(list), Counter(), defaultdict(list)
        for game in games:
            finishes[game["code"]].append(game["finished_at"])
            logged[game["code"]] += len(game["log"])
            # The rest of the log is the clock's and the bots'.
            kept[game["code"]] += [
                signature(entry["move"])
                for entry in game["log"]
                if entry["seat"] in people[game["code"]]
                or entry["move"]["type"] in ("start", "end")
            ]
        expected = Counter((game["id"], seat) for game in games for seat in people[game["code"]])
        stored = Counter(map(tuple, results))
        crossed = {
            code: gaps_crossed(self.deals[code], finishes[code], self.reads[code], gaps)
            for code in people
        }
        failures = {
            "tables whose stored moves differ from those acknowledged": sum(
                self.told[code] != kept[code] for code in people
            ),
            # A version counts log entries, resumes, and outages in mid-game.
            "tables whose version is not accounted for": sum(
                self.seen[code] > versions[code]
                or versions[code] - logged[code] - self.resumes[code] not in crossed[code]
                for code in people
            ),
            "results missing or doubled": ((expected - stored) + (stored - expected)).total(),
            "deadlines settled too late": int(self.latest > LATEST_SETTLING),
            # Either of these could pass a late deadline off as a paused one.
            "tables paused with no outage": sum(
                self.resumes[code] > max(crossed[code]) for code in people
            ),
            "outages recorded while the site was up": sum(
                not any(
                    gap["start"] < until and since < gap["end"] for since, until in self.downtimes
                )
                for gap in gaps
            ),
            "an outage paused nothing": int(not self.resumes.total()),
            "processes over the memory bound": int(self.megabytes > MOST_MEGABYTES),
        }
        figures = {
            **self.counts,
            "moves acknowledged": sum(map(len, self.told.values())),
            "outages recorded": len(gaps),
            "games resumed": self.resumes.total(),
            "games archived": len(games),
            "latest deadline, s": round(self.latest, 2),
            "largest web process, MB": round(self.megabytes),
        }
        print(json.dumps(figures | failures, indent=2))
        return not any(failures.values())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stack", choices=["server", "embedded"])
    parser.add_argument("--faults", type=int, default=50)
    parser.add_argument("--tables", type=int, default=100)
    arguments = parser.parse_args()
    with ExitStack() as running:
        drill = Drill(Stack(arguments.stack, running))
        passed = asyncio.run(drill.run(arguments.tables, arguments.faults))
    raise SystemExit(0 if passed else 1)


if __name__ == "__main__":
    main()
