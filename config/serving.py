"""Running the web server and the Celery worker, together or apart."""

import gc
import socket
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from types import FrameType
from typing import Any

import uvicorn
from celery.worker import WorkController
from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from kombu.exceptions import KombuError

from config import home, tasks
from config.celery import app as celery_app
from tabletop.live import streams
from tabletop.live.loop import in_thread

HOUSEKEEPING_SECONDS = 3600
LONE_WORKER: dict[str, Any] = {
    "without_gossip": True,
    "without_mingle": True,
    "without_heartbeat": True,
}


class Server(uvicorn.Server):
    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        # A stream never ends by itself, and uvicorn waits for every response.
        streams.end_all_soon()
        super().handle_exit(sig, frame)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await super().shutdown(sockets)
        await in_thread(_checkpoint)


def _checkpoint() -> None:
    """Make SQLite's main file whole: SIGTERM ends the process with its connections open."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint")


@contextmanager
def using_home(*, alone: bool) -> Iterator[None]:
    if (lock := home.claim(settings.HOME, alone=alone)) is None:
        raise CommandError(f"MacGuffin is already running from {settings.HOME}. Stop it first.")
    with closing(lock):
        yield


def require_redis() -> None:
    if not settings.REDIS_URL:
        raise CommandError("Separate processes need REDIS_URL. Without it, use `macguffin play`.")


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen on {host}:{port}: {error}. Try --port.") from error


def start_worker() -> None:
    worker = WorkController(app=celery_app, **LONE_WORKER)
    threading.Thread(target=worker.start, name="celery", daemon=True).start()
    start_housekeeping()


def start_housekeeping() -> None:
    def ask_now_and_then() -> None:
        # Soon after the start, since a classroom laptop may never stay up for an hour.
        time.sleep(HOUSEKEEPING_SECONDS / 6)
        while True:
            with suppress(KombuError):
                tasks.clean_up.delay()
            time.sleep(HOUSEKEEPING_SECONDS)

    threading.Thread(target=ask_now_and_then, name="housekeeping", daemon=True).start()


def serve(listener: socket.socket) -> None:
    config = uvicorn.Config(
        "config.asgi:application",
        access_log=False,
        log_config=None,
        server_header=False,
        timeout_graceful_shutdown=3,
        timeout_keep_alive=30,
        ws="none",
    )
    config.load()
    # What is loaded by now stays for good; the collector need not walk it again.
    gc.freeze()
    # Every table waits for a collection, so young ones are kept small, and full ones rare.
    gc.set_threshold(4000, 4, 200)
    # A move that meets a page being rendered waits this long for the GIL, several times over.
    sys.setswitchinterval(0.0005)
    with suppress(KeyboardInterrupt):
        Server(config).run([listener])
