"""Simulated players, for running whole tables against real servers."""

import asyncio
import random
import re
import uuid
from contextlib import suppress

import aiohttp

NETWORK_ERRORS = (aiohttp.ClientError, TimeoutError)
RETRIES = 400


class Seat:
    """Asks any of the servers, and asks again with the same id until one gives a real answer."""

    def __init__(self, session, urls, code="", token="", seat=None, **_):
        self.session, self.urls, self.code, self.number = session, urls, code, seat
        self.headers = {"Authorization": f"Bearer {token}"}
        self.retries = 0

    async def request(self, method, path, **body):
        for _ in range(RETRIES):
            url, timeout = random.choice(self.urls) + path, aiohttp.ClientTimeout(15)
            with suppress(*NETWORK_ERRORS):
                async with self.session.request(
                    method, url, headers=self.headers, timeout=timeout, **body
                ) as response:
                    if response.status < 500:
                        is_json = response.content_type == "application/json"
                        return response.status, await (
                            response.json if is_json else response.read
                        )()
            self.retries += 1
            await asyncio.sleep(0.3)
        raise RuntimeError(f"No server would answer {method} {path}")

    async def table(self):
        status, table = await self.request("GET", f"/api/v1/tables/{self.code}/")
        assert status == 200, table
        return table

    async def move(self, type, **fields):
        """Whether the move was accepted."""
        form = {"id": uuid.uuid4().hex, "type": type, **fields}
        status, answer = await self.request("POST", f"/live/{self.code}/moves", data=form)
        assert status in (204, 409), (status, answer)
        return status == 204

    async def ping(self):
        await self.request("POST", f"/live/{self.code}/ping")

    async def events(self):
        """Each event's version and HTML, until the stream ends."""
        url = f"{random.choice(self.urls)}/live/{self.code}/stream"
        async with self.session.get(url, headers=self.headers, read_bufsize=2**18) as response:
            async for line in response.content:
                if found := re.match(rb"id: (\d+)", line):
                    version = int(found[1])
                elif line.startswith(b"event: unseated"):
                    return
                elif line.startswith(b"data: "):
                    yield version, line


async def open_table(session, urls, game, size, **options):
    """The seats of a new table, the host's first."""
    anyone = Seat(session, urls)
    _, host = await anyone.request(
        "POST", "/api/v1/tables/", json={"game": game, "options": options}
    )
    path = f"/api/v1/tables/{host['code']}/seats/"
    guests = [(await anyone.request("POST", path, json={}))[1] for _ in range(size - 1)]
    return [Seat(session, urls, **seat) for seat in (host, *guests)]


def open_session():
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0), timeout=aiohttp.ClientTimeout(None)
    )
