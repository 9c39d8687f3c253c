"""Asks Celery to look at a table on time. Losing an alarm only costs a wait for the sweep."""

import asyncio
import logging
import time

from celery import current_app
from kombu.exceptions import KombuError

from tabletop.live.loop import side_threads

SWEEP_SECONDS = 1.0

logger = logging.getLogger(__name__)
# Its own thread, so that a broker that hangs holds up nothing else.
_sender = side_threads(1, "alarms")


def set_if_near(code: str, due: float, now: float) -> None:
    """Later deadlines wait for the sweep: a long countdown is lost or doubled by a crash."""
    if due <= now + SWEEP_SECONDS:
        asyncio.get_running_loop().run_in_executor(_sender, _send, code, due, now)


def _send(code: str, due: float, asked_at: float) -> None:
    now = time.time()
    if now - asked_at > SWEEP_SECONDS:
        return
    try:
        countdown = due - now if due > now else None
        current_app.send_task("tabletop.tasks.settle_table", [code], countdown=countdown)
    except KombuError as error:
        logger.warning("The Celery broker is out of reach: %s", error)
