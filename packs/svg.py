"""Turns SVG into pixels. Browsers only ever get the pixels, so no uploaded script can run."""

import base64
import binascii
import faulthandler
import multiprocessing
import os
import re
import signal
import sys
import threading
from collections.abc import Generator, Sequence
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import cast

import resvg_py
from defusedxml import ElementTree  # type: ignore[import-untyped]
from django.utils.translation import gettext as _

from packs.errors import PackError

if sys.platform == "linux":
    import resource

LONGEST_SIDE = 1600
SECONDS_EACH = 60
MEMORY_EACH = 2**30
PROCESSES = multiprocessing.get_context("spawn")
MAX_DEPTH = 100  # The renderer recurses, and overflows its stack.
FRAGMENT = re.compile(r"#[^/\\]*")
EMBEDDED = re.compile(r"data:image/(?:png|jpeg);base64,([A-Za-z0-9+/= \r\n]*)")


def check_svg(source: bytes) -> list[bytes]:
    """Refuse what is not SVG, or would make the renderer read a file. Returns what it embeds."""
    try:
        root = ElementTree.fromstring(source.decode())
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise PackError(_("This is not plain, well-formed SVG in UTF-8.")) from error
    if root.tag.rpartition("}")[2] != "svg":
        raise PackError(_("This is not an SVG picture."))
    level = [root]
    for _depth in range(MAX_DEPTH):
        level = [child for element in level for child in element]
    if level:
        raise PackError(_("An SVG picture is too intricate to draw."))
    links = [
        value
        for element in root.iter()
        for attribute, value in element.attrib.items()
        if attribute.endswith("href") and not FRAGMENT.fullmatch(value)
    ]
    return [_embedded(link) for link in links]


def _embedded(link: str) -> bytes:
    # The renderer takes anything that it cannot decode for the name of a file.
    if match := EMBEDDED.fullmatch(link):
        with suppress(binascii.Error):
            return base64.b64decode("".join(match[1].split()), validate=True)
    raise PackError(_("This SVG links to another file. Embed it, and save again."))


def rasterise(sources: Sequence[bytes]) -> Generator[bytes]:
    """PNGs, made in other processes: resvg holds the GIL, and would stall every game."""
    workers = min(len(sources), os.cpu_count() or 1, 4)
    pool = ProcessPoolExecutor(workers, PROCESSES, _confine)
    try:
        yield from pool.map(partial(_render_in_time, SECONDS_EACH), sources)
    except BrokenProcessPool as error:
        raise PackError(_("An SVG picture is too intricate to draw.")) from error
    except ValueError as error:
        raise PackError(_("An SVG picture cannot be drawn: %s") % error) from error
    finally:
        pool.shutdown(cancel_futures=True)


def _confine() -> None:
    """Leave Ctrl-C to the parent, never outlive it, and use little memory."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    # A few bytes of SVG can ask for gigabytes. Only Linux enforces this limit.
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_EACH, MEMORY_EACH))


def _exit_with_parent() -> None:
    cast(BaseProcess, multiprocessing.parent_process()).join()
    os._exit(1)


def _render_in_time(seconds: float, source: bytes) -> bytes:
    with Path(os.devnull).open("w") as nowhere:
        # No other portable timer can end a process while native code holds the GIL.
        faulthandler.dump_traceback_later(seconds, exit=True, file=nowhere)
        try:
            return _render(source)
        except BaseException as error:  # A panic in Rust is no Exception, and cannot be pickled.
            raise ValueError(str(error)) from None
        finally:
            faulthandler.cancel_dump_traceback_later()


def _render(source: bytes) -> bytes:
    box = ElementTree.fromstring(source.decode()).get("viewBox", "").replace(",", " ").split()
    side = max(map(float, box[2:]), default=LONGEST_SIDE)
    # Small pictures are drawn larger than life, to stay crisp on dense screens.
    fit = int(min(LONGEST_SIDE, max(2 * side, 256)))
    return resvg_py.svg_to_bytes(
        svg_string=source.decode(), width=fit, height=fit, skip_system_fonts=True
    )
