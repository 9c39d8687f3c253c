"""Runs native code on uploaded files in other processes, with limits on time and memory.

Such code holds the GIL, which would stall every game, and a small file can ask it for gigabytes.
"""

import faulthandler
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import TypeVar, cast

if sys.platform == "linux":
    import resource

MEMORY_EACH = 2**30
PROCESSES = multiprocessing.get_context("spawn")

Job = TypeVar("Job")
Result = TypeVar("Result")


class OverLimit(Exception):
    """The process ran out of time or memory, or crashed."""


class Failed(Exception):
    """Carries the message of whatever the function raised."""


def run_each(
    function: Callable[[Job], Result], jobs: Sequence[Job], *, seconds: float
) -> Generator[Result]:
    """The function's module is imported afresh in each process, without Django's set-up."""
    pool = ProcessPoolExecutor(min(len(jobs), os.cpu_count() or 1, 4), PROCESSES, _confine)
    try:
        yield from pool.map(partial(_run_in_time, function, seconds), jobs)
    except BrokenProcessPool as error:
        raise OverLimit from error
    finally:
        pool.shutdown(cancel_futures=True)


def stop_all() -> None:
    """For shutting down. Each `run_each` in progress raises `OverLimit`."""
    for process in multiprocessing.active_children():
        process.kill()


def _confine() -> None:
    """Leave Ctrl-C to the parent, never outlive it, and use little memory."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    if sys.platform == "linux":  # No other system enforces this limit.
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_EACH, MEMORY_EACH))


def _exit_with_parent() -> None:
    cast(BaseProcess, multiprocessing.parent_process()).join()
    os._exit(1)


def _run_in_time(function: Callable[[Job], Result], seconds: float, job: Job) -> Result:
    with _time_limit(seconds):
        try:
            return function(job)
        except BaseException as error:  # A panic in Rust is no Exception, and cannot be pickled.
            raise Failed(str(error)) from None


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    """Ends the process, even while native code holds the GIL. Each job starts the timer anew."""
    if sys.platform == "win32":
        with Path(os.devnull).open("w") as nowhere:
            faulthandler.dump_traceback_later(seconds, exit=True, file=nowhere)
            try:
                yield
            finally:
                faulthandler.cancel_dump_traceback_later()
    else:
        # It counts CPU time, so that a busy machine does not fail a sound picture.
        signal.setitimer(signal.ITIMER_PROF, seconds)
        yield
