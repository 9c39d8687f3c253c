"""A lesson at full size, on an embedded server of its own, with the rate limits on.

Run from the checkout, on Linux: `python -m benchmarks.lesson`
"""

import asyncio
import json
import os
import random
import re
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import httpx

from accounts.devices import key_in
from tests.support.servers import Server

PUPILS, JOINING, TABLE_SIZE = 120, 60, 4
MOVE_SECONDS, MOVES_A_SECOND, PAUSES = 20, 60, 15
SET_UP = f"""
import json
from django.test import Client
from accounts.models import User
from classroom.lessons.services.running import open_lesson
from classroom.names import Name
from classroom.services import classes, pupils
teacher, client = User.objects.create_superuser("teacher"), Client()
client.force_login(teacher)
school_class = classes.create_class(teacher, name="Year 5")
roster = pupils.add_pupils(school_class, [Name(f"Pupil {{n}}") for n in range({PUPILS})])
games = ["museum:grand-opening", "museum:feathered-fiend", "mansion:prank/duel"]
lesson = open_lesson(teacher, school_class, title="Load", activities=games)
cards = [pupil.card_code for pupil in roster]
print(json.dumps([client.cookies["sessionid"].value, lesson.pk, lesson.door, cards]))
"""


class Browser(httpx.Client):
    def __init__(self, server: Server) -> None:
        super().__init__(
            base_url=server.url, trust_env=False, verify=False, follow_redirects=True, timeout=60
        )

    def submit(self, path: str, **fields: str) -> httpx.Response:
        return self.post(path, data=fields, headers={"X-CSRFToken": self.cookies["csrftoken"]})


class Screen:
    """A pupil's stream and moves, on bare sockets so that the load itself costs little."""

    def __init__(self, port: int, code: str, key: str) -> None:
        self.port, self.code = port, code
        self.headers = f"Host: 127.0.0.1\r\nAuthorization: Bearer {key}\r\n"
        self.version, self.is_covered, self.changed = -1, False, asyncio.Event()

    async def listen(self) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port, limit=2**22)
        writer.write(f"GET /live/{self.code}/stream HTTP/1.1\r\n{self.headers}\r\n".encode())
        with closing(writer):
            while event := await reader.readuntil(b"\n\n"):
                self.version = int(re.findall(rb"id: (\d+)", event)[0])
                if b'id="pause"' in event:
                    self.is_covered = b'class="cover"' in event
                self.changed.set()

    async def until(self, version: int = 0, *, is_covered: bool = False) -> None:
        while self.version < version or self.is_covered != is_covered:
            self.changed.clear()
            await self.changed.wait()

    async def call_out(self) -> None:
        shape = random.choice(["square", "triangle", "circle", "cross", "star"])
        body = f"id={time.time_ns()}&type=call_out&shape={shape}&variant={random.randint(1, 5)}"
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        head = f"POST /live/{self.code}/moves HTTP/1.1\r\n{self.headers}"
        writer.write(f"{head}Content-Length: {len(body)}\r\n\r\n{body}".encode())
        answer = await reader.read(4096)
        writer.close()
        assert b" 204 " in answer, answer


def cpu_seconds(server: Server) -> float:
    fields = Path(f"/proc/{server.process.pid}/stat").read_text().split()
    return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


def join(server: Server, door: str, card: str, typos: int) -> Browser:
    browser = Browser(server)
    browser.get("/card/")
    for _ in range(typos):
        browser.submit("/card/", code="WRONG")
    browser.submit(f"/card/?next={door}", code=card)
    assert "You’re in!" in browser.submit(f"{door}enter/").text
    return browser


async def play(table: list[Screen], until: float, rate: float) -> list[float]:
    """Each move's time to the last of its table's screens."""
    delays = []
    while time.monotonic() < until:
        await asyncio.sleep(random.uniform(0, 2 / rate))
        version, began = max(screen.version for screen in table) + 1, time.perf_counter()
        await random.choice(table).call_out()
        for screen in table:
            await screen.until(version)
        delays.append(time.perf_counter() - began)
    return delays


async def watch(teacher: Browser, path: str, seconds: float) -> None:
    while True:
        await asyncio.to_thread(teacher.get, path, headers={"HX-Request": "true"})
        await asyncio.sleep(seconds)


async def measure(server: Server, teacher: Browser, console: str, screens: list[Screen]) -> None:
    chores = [asyncio.create_task(screen.listen()) for screen in screens]
    for screen in screens:
        await screen.until()
    await asyncio.to_thread(teacher.submit, f"{console}all/start/")
    chores.append(asyncio.create_task(watch(teacher, console, 1)))
    chores.append(asyncio.create_task(watch(teacher, f"{console}projector/", 1.5)))
    await asyncio.sleep(2)

    tables = [[s for s in screens if s.code == code] for code in {s.code for s in screens}]
    cpu, until = cpu_seconds(server), time.monotonic() + MOVE_SECONDS
    played = await asyncio.gather(*(play(t, until, MOVES_A_SECOND / len(tables)) for t in tables))
    delays = [1000 * delay for table in played for delay in table]
    print(
        f"{len(delays)} moves at {len(tables)} tables, with console and projector open: "
        f"median {statistics.median(delays):.1f} ms, "
        f"p99 {statistics.quantiles(delays, n=100)[98]:.1f} ms, "
        f"{(cpu_seconds(server) - cpu) / MOVE_SECONDS:.0%} of a core"
    )

    pauses, cpu = [], cpu_seconds(server)
    for order in ["pause", "resume"] * PAUSES:
        began = time.perf_counter()
        sending = asyncio.create_task(asyncio.to_thread(teacher.submit, f"{console}all/{order}/"))
        for screen in screens:
            await screen.until(is_covered=order == "pause")
        pauses.append(1000 * (time.perf_counter() - began))
        await sending
    print(
        f"Pause-all to the last of {len(screens)} screens: "
        f"median {statistics.median(pauses[::2]):.0f} ms, worst {max(pauses[::2]):.0f} ms, "
        f"{1000 * (cpu_seconds(server) - cpu) / len(pauses):.0f} ms of server CPU"
    )
    for chore in chores:
        chore.cancel()


def run(server: Server) -> None:
    session, number, door, cards = json.loads(server.shell(SET_UP))
    console, teacher = f"/lessons/{number}/", Browser(server)
    teacher.cookies["sessionid"] = session
    teacher.get(console)

    def come_in(index: int) -> Browser:
        return join(server, door, cards[index], typos=0 if index % 3 else 2)

    with ThreadPoolExecutor(JOINING) as crowd:
        cpu, began = cpu_seconds(server), time.perf_counter()
        pupils = list(crowd.map(come_in, range(JOINING)))
        print(
            f"{JOINING} pupils at once from one address, a third mistyping twice: all in after "
            f"{time.perf_counter() - began:.1f} s, {cpu_seconds(server) - cpu:.1f} s of server CPU"
        )
        pupils += crowd.map(come_in, range(JOINING, PUPILS))

    cpu = cpu_seconds(server)
    teacher.submit(f"{console}all/form/").raise_for_status()
    print(f"Forming {PUPILS // TABLE_SIZE} tables: {cpu_seconds(server) - cpu:.1f} s of server CPU")
    screens = [
        Screen(server.port, pupil.get(door).url.path.split("/")[-2], key_in(pupil.cookies))
        for pupil in pupils
    ]
    asyncio.run(measure(server, teacher, console, screens))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        server = Server(Path(home))
        try:
            run(server)
        finally:
            server.stop()
