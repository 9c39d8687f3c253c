"""Tables of four on a real server, with every stream open, and the CPU time that moves cost it."""

import asyncio
import ctypes
import secrets
import time
import uuid
from collections import defaultdict
from contextlib import asynccontextmanager

from django.test import Client

from accounts.devices import Visitor, device_for
from classroom.lessons.services import running, seating
from tabletop import services
from tabletop.live import loop, tables
from tests.support.simulated_players import Seat, open_session

SEATS = 4
LOTS = 3
SETTLE_SECONDS = 0.01  # A move is answered before its screens are sent.


class Clock:
    """The CPU time of some processes, to the nanosecond: /proc counts only in hundredths."""

    def __init__(self, pids):
        self.ids = [ctypes.c_int() for _ in pids]
        for pid, clock in zip(pids, self.ids, strict=True):
            assert ctypes.CDLL(None).clock_getcpuclockid(pid, ctypes.byref(clock)) == 0

    def ms(self):
        return 1000 * sum(time.clock_gettime(clock.value) for clock in self.ids)


class Table:
    def __init__(self, index, code, keys):
        self.index, self.code = index, code
        self.keys = {self.read().seat_of(device_for(key)).number: key for key in keys}
        self.seats, self.streams = {}, {}

    def read(self):
        return loop.run(tables.read(self.code))

    @property
    def state(self):
        return self.read().game.state

    async def connect(self, session, url):
        async def drain(events):
            async for _ in events:
                pass

        for number, key in self.keys.items():
            self.seats[number] = Seat(session, [url], self.code, key, number)
            await anext(events := self.seats[number].events())
            self.streams[number] = asyncio.create_task(drain(events))


class Room:
    """Each kind of move is made once at every table, one table after another, and timed in lots.

    A move is given as a function from a table to the number of a seat and the fields that it sends.
    The first table's is not timed, since it loads templates and code that the rest find ready.
    """

    def __init__(self, url, clock):
        self.url, self.clock = url, clock
        self.tables, self.lesson = [], None
        self.costs = defaultdict(list)  # Milliseconds for a move, in each lot.

    def open_tables(self, count, host, game, options):
        playlist = services.plan(game, options, host)
        for index in range(count):
            code = services.open_table(playlist)
            keys = [new_key() for _ in range(1 if playlist.whole_room else SEATS)]
            for key in keys:
                services.join(code, Visitor(device_for(key), host if key == keys[0] else None))
            self.tables.append(Table(index, code, keys))

    def open_lesson(self, count, teacher, activity):
        self.lesson = running.open_lesson(teacher, None, title="Load", activities=[activity])
        keys = {device_for(key): key for key in (new_key() for _ in range(count * SEATS))}
        for device in keys:
            seating.arrive(self.lesson, Visitor(device))
        seating.form_tables(self.lesson, size=SEATS, how=self.lesson.grouping)
        for index, row in enumerate(self.lesson.tables.all()):
            seats = loop.run(tables.read(row.code)).seats
            self.tables.append(Table(index, row.code, [keys[seat.device] for seat in seats]))
        (browser := Client()).force_login(teacher)
        token = secrets.token_hex(16)
        cookies = f"sessionid={browser.session.session_key}; csrftoken={token}"
        self.teacher = {"Cookie": cookies, "X-CSRFToken": token}

    def add_stages(self, user):
        for table in self.tables:
            device = device_for(key := new_key())
            seated = services.join(table.code, Visitor(device, user), as_stage=True)
            table.keys[seated.seat_of(device).number] = key

    @asynccontextmanager
    async def connected(self):
        async with open_session() as self.session:
            for table in self.tables:
                await table.connect(self.session, self.url)
            yield
            for table in self.tables:
                for stream in table.streams.values():
                    assert stream.cancel() or stream.cancelled(), "A stream ended."

    async def start(self):
        if self.lesson:
            await self.order("start")
        else:
            await self.move("start", lambda table: (0, {}))

    async def move(self, type, choose, *, name=None):
        """It is timed if it is given a name."""

        async def send(table, number, fields):
            assert await table.seats[number].move(type, **fields), (type, fields)

        await self._at_each_table(name, choose, send)

    async def time(self, type, choose, note=""):
        await self.move(type, choose, name=f"{type}, {note}" if note else type)

    async def talk(self, name, choose):
        async def send(table, number, said):
            path = f"/live/{table.code}/talk"
            status, answer = await table.seats[number].request("POST", path, data=said)
            assert status == 204, (said, answer)

        await self._at_each_table(name, choose, send)

    async def order(self, control, *, name=None, **fields):
        """A teacher's order to the whole room is one request, whose cost the tables share."""
        url = f"{self.url}{self.lesson.get_absolute_url()}all/{control}/"
        headers = self.teacher | {"Idempotency-Key": uuid.uuid4().hex}
        timed = self._timed(name, len(self.tables))
        async with timed, self.session.post(url, data=fields, headers=headers) as done:
            assert done.status == 200, (control, await done.text())

    async def _at_each_table(self, name, choose, send):
        first, *rest = [(table, *choose(table)) for table in self.tables]
        await send(*first)
        await asyncio.sleep(SETTLE_SECONDS)
        for lot in filter(None, (rest[start::LOTS] for start in range(LOTS))):
            async with self._timed(name, len(lot)):
                for each in lot:
                    await send(*each)

    @asynccontextmanager
    async def _timed(self, name, count):
        began = self.clock.ms()
        yield
        await asyncio.sleep(SETTLE_SECONDS)
        if name:
            self.costs[name].append((self.clock.ms() - began) / count)


def new_key():
    return secrets.token_urlsafe(24)
