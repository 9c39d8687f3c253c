"""Running the web server and the Celery worker, together or apart."""

import asyncio
import gc
import socket
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from types import FrameType
from typing import Any, cast

import uvicorn
from celery import current_app
from celery.worker import WorkController
from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from kombu.exceptions import KombuError

from hosts import switch
from lms import tasks as lms_tasks
from operations import data_folder, tasks
from operations.monitoring import heartbeat
from operations.server import connections, listening
from operations.server.network_listeners import NetworkListeners
from tabletop.live import streams
from tabletop.live.loop import in_thread, spawn
from tabletop.rendering.templates import environment

HOUSEKEEPING_SECONDS = 3600
LMS_SWEEP_SECONDS = 60
LONE_WORKER: dict[str, Any] = {
    "without_gossip": True,
    "without_mingle": True,
    "without_heartbeat": True,
}


class Server(uvicorn.Server):
    accepts_for_itself = sys.platform == "win32"
    has_network_switch = False

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        own = (sockets or []) if self.accepts_for_itself else []
        await super().startup([] if own else sockets)
        protocol = partial(
            connections.Connection, self.config, self.server_state, self.lifespan.state
        )
        self._accepting: list[asyncio.Task[None]] = [
            spawn(listening.accept_forever(listener, protocol)) for listener in own
        ]
        self._network = NetworkListeners(
            settings.PLAY_PORT, protocol, self.server_state.connections
        )
        if self.has_network_switch:
            switch.installed = switch.Switch(self._network)

    async def on_tick(self, counter: int) -> bool:
        if counter % 10 == 0:  # Once a second.
            connections.unfinished.give_memory_back()
            connections.unfinished.drop_overdue()
            now = time.monotonic()
            for each in [*self.server_state.connections]:
                cast(connections.Connection, each).close_if_idle(now)
        return await super().on_tick(counter)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        # A stream never ends by itself, and uvicorn waits for every response.
        streams.end_all_soon()
        super().handle_exit(sig, frame)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for task in self._accepting:
            task.cancel()
        await self._network.stop_accepting()
        await super().shutdown(sockets)
        await in_thread(_checkpoint)


def _checkpoint() -> None:
    """Make SQLite's main file whole: SIGTERM ends the process with its connections open."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint")


@contextmanager
def using_home(*, alone: bool) -> Iterator[None]:
    if (lock := data_folder.claim(settings.HOME, alone=alone)) is None:
        raise CommandError(f"MacGuffin is already running from {settings.HOME}. Stop it first.")
    with closing(lock):
        yield


def require_redis() -> None:
    if not settings.REDIS_URL:
        raise CommandError("Separate processes need REDIS_URL. Without it, use `macguffin play`.")


def start_worker() -> None:
    worker = WorkController(app=current_app, **LONE_WORKER)
    threading.Thread(target=worker.start, name="celery", daemon=True).start()
    start_housekeeping()


def start_housekeeping() -> None:
    # Soon after the start, since a classroom laptop may never stay up for an hour.
    _repeat(tasks.clean_up, after=HOUSEKEEPING_SECONDS / 6, every=HOUSEKEEPING_SECONDS)
    _repeat(lms_tasks.sweep, after=LMS_SWEEP_SECONDS, every=LMS_SWEEP_SECONDS)
    _repeat(tasks.beat, after=1, every=heartbeat.INTERVAL_SECONDS)  # Starting the site comes first.


def _repeat(task: Any, *, after: float, every: float) -> None:
    def send_forever() -> None:
        time.sleep(after)
        while True:
            with suppress(KombuError):
                task.delay()
            time.sleep(every)

    threading.Thread(target=send_forever, name="repeating task", daemon=True).start()


def serve(listeners: list[socket.socket], *, has_network_switch: bool = False) -> None:
    # Stalled requests must leave most files for those who are playing.
    open_files = listening.raise_open_file_limit()
    connections.unfinished.most = min(connections.MAX_UNFINISHED, open_files // 4)
    config = uvicorn.Config(
        "config.asgi:application",
        access_log=False,
        http=connections.Connection,
        log_config=None,
        server_header=False,
        timeout_graceful_shutdown=3,
        timeout_keep_alive=30,
        ws="none",
    )
    config.load()
    # Otherwise the first game to start would compile them while every table waited.
    for name in environment().list_templates(["jinja"]):
        environment().get_template(name)
    # What is loaded by now stays for good; the collector need not walk it again.
    gc.freeze()
    # Every table waits for a collection, so young ones are kept small, and full ones rare.
    gc.set_threshold(4000, 4, 200)
    # A move that meets a page being rendered waits this long for the GIL, several times over.
    sys.setswitchinterval(0.0005)
    server = Server(config)
    server.has_network_switch = has_network_switch
    with suppress(KeyboardInterrupt):
        server.run(listeners)
