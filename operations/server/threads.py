"""Runs Django on standing threads beside the event loop, a few requests at a time.

Django's own ASGI handler starts a thread, and so a database connection, for every request. That
costs several times what a small request does. It also lets a class that arrives at once start a
hundred, which leaves the event loop, where moves are made, a hundredth of the interpreter.
"""

import asyncio
from tempfile import SpooledTemporaryFile
from typing import IO, Any, cast
from wsgiref.types import WSGIApplication

from a2wsgi import WSGIMiddleware
from django.conf import settings

from tabletop.live.loop import side_threads
from tabletop.web.live_app import Message, Receive, Send

AT_ONCE = 2
# A request that is still going after this long is probably waiting, and lets the next one in.
TURN_SECONDS = 0.1
MAX_THREADS = 40
# Larger bodies go to a file. A request has less, since anyone can leave hundreds unfinished.
REQUEST_IN_MEMORY = 64 * 1024
IN_MEMORY = 1024 * 1024


class Lanes:
    """A class that is waiting for its scenes to be drawn must not hold up pages, or the reverse."""

    def __init__(self, site: WSGIApplication) -> None:
        self.static, self.scenes, self.pages = Threads(site), Threads(site), Threads(site)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["path"].startswith(settings.STATIC_URL):
            lane = self.static
        else:
            lane = self.scenes if scope["path"].endswith(".jpg") else self.pages
        await lane(scope, receive, send)


class Threads:
    """Bodies are spooled on the event loop, so a slow link holds neither a turn nor a thread."""

    def __init__(self, site: WSGIApplication) -> None:
        # With a bound on its queue, a reply that could not be spooled would hold its thread.
        self.bridge: Any = WSGIMiddleware(cast(Any, site), send_queue_size=0)
        self.turns = asyncio.Semaphore(AT_ONCE)
        self.bridge.executor = side_threads(MAX_THREADS, "django")

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        with (
            SpooledTemporaryFile(REQUEST_IN_MEMORY) as request,
            SpooledTemporaryFile(IN_MEMORY) as reply,
        ):
            more_body = True
            while more_body:
                if (message := await receive())["type"] != "http.request":
                    return
                request.write(message.get("body", b""))
                more_body = message.get("more_body", False)
                del message  # Or a stalled upload would keep its last part in memory.
            async with self.turns:
                answering = asyncio.create_task(self._answer(scope, request, reply))
                await asyncio.wait([answering], timeout=TURN_SECONDS)
            await send(await answering)
            while chunk := reply.read(IN_MEMORY):
                await send({"type": "http.response.body", "body": chunk, "more_body": True})
            await send({"type": "http.response.body"})

    async def _answer(self, scope: Message, request: IO[bytes], reply: IO[bytes]) -> Message:
        """Write the reply's body, and return the message that starts it."""
        length, start = request.tell(), dict[str, Any]()
        # In WSGI, a header named with underscores could pass for one that a proxy had set.
        headers = [
            (name, value)
            for name, value in scope["headers"]
            if b"_" not in name and name != b"content-length"
        ]

        async def receive() -> Message:
            return {"body": request.read(IN_MEMORY), "more_body": request.tell() < length}

        async def send(message: Message) -> None:
            if message["type"] == "http.response.start":
                start.update(message)
            else:
                reply.write(message["body"])

        request.seek(0)
        await self.bridge(
            {**scope, "headers": [*headers, (b"content-length", b"%d" % length)]}, receive, send
        )
        reply.seek(0)
        return start
