"""The packs that come with MacGuffin, loaded by the ordinary importer."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from itertools import chain, islice, takewhile
from threading import Event, Thread

import msgspec
from django.db import connections

from packs import sandbox
from packs.digests import digest_of
from packs.errors import PackError
from packs.models import Pack, Picture, Release
from packs.pictures import cache_rasters
from packs.reading import PackFiles, read_folder
from packs.registry import all_kinds, kind_of
from packs.releases import picture_names
from packs.transfer import store_starter

_read_once = cache(read_folder)


def load_starter_packs(*, defer_art: bool = False) -> None:
    """Leaves rooms to `finishing_starter_art`, and with `defer_art` most other art as well."""
    starters = _starters()
    cache_rasters(chain.from_iterable(map(_needed_first if defer_art else _pieces, starters)))
    _store(starters)
    if defer_art:
        for pack_files in starters:
            for step in islice(_preparations(pack_files), 1):
                step()


def store_starter_packs() -> None:
    """Without drawing any art, for a command that shows none."""
    _store(_starters())


@contextmanager
def finishing_starter_art() -> Iterator[None]:
    """Draw the rest meanwhile. A picture that is requested sooner is drawn on demand."""

    def run(steps: Iterable[Callable[[], object]], niceness: int) -> None:
        if sys.platform == "linux":  # Elsewhere it would slow the whole process.
            os.nice(niceness)
        try:
            for step in takewhile(lambda _step: not stop.is_set(), steps):
                step()
        except PackError:
            if not stop.is_set():
                raise
        finally:
            connections.close_all()

    stop, starters = Event(), _starters()
    pieces = sorted(chain.from_iterable(map(_pieces, starters)), key=lambda it: len(it.data))
    rooms = chain.from_iterable(map(_preparations, starters))
    jobs = [([partial(cache_rasters, pieces)], 0), (rooms, 10)]
    threads = [Thread(target=run, args=job, name="starter art") for job in jobs]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for thread in threads:
            while thread.is_alive():
                sandbox.stop_all()
                thread.join(0.1)


def _starters() -> list[PackFiles]:
    return [_read_once(folder) for kind in all_kinds() for folder in kind.starters]


def _preparations(pack_files: PackFiles) -> Iterator[Callable[[], object]]:
    return iter(kind_of(pack_files.manifest.game).preparations(pack_files.content))


def _pieces(pack_files: PackFiles) -> list[Picture]:
    """Every picture but those of scenes, which are many and slow."""
    kind = kind_of(pack_files.manifest.game)
    content = kind.without_scenes(pack_files.content) if kind.without_scenes else pack_files.content
    names = set(picture_names(msgspec.to_builtins(content), kind.picture_fields))
    return [picture for picture in pack_files.pictures if picture.name in names]


def _store(starters: list[PackFiles]) -> None:
    for pack_files in filter(_is_wanted, starters):
        store_starter(pack_files)


def _needed_first(pack_files: PackFiles) -> list[Picture]:
    names = set(kind_of(pack_files.manifest.game).drawn_first(pack_files.content))
    return [picture for picture in pack_files.pictures if picture.name in names]


def _is_wanted(pack_files: PackFiles) -> bool:
    """Each version loads once, and never on top of a curator's pack or release."""
    starters = Release.objects.filter(origin=Release.Origin.STARTER)
    if starters.filter(digest=digest_of(pack_files.content)).exists():
        return False
    pack = Pack.objects.filter(slug=pack_files.manifest.slug)
    return not pack.exists() or pack.filter(current__in=starters).exists()
