"""The packs that come with MacGuffin, loaded by the ordinary importer."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

from packs.digests import digest_of
from packs.models import Pack, Picture, Release
from packs.pictures import cache_rasters
from packs.reading import PackFiles, read_folder
from packs.registry import all_kinds, kind_of
from packs.transfer import store_starter


def load_starter_packs(*, defer_art: bool = False) -> None:
    """With `defer_art`, most of the art is left to `finishing_starter_art`."""
    starters = _starters()
    cache_rasters(
        picture
        for pack_files in starters
        for picture in (_needed_first(pack_files) if defer_art else pack_files.pictures)
    )
    _store(starters)


def store_starter_packs() -> None:
    """Without drawing any art, for a command that shows none."""
    _store(_starters())


@contextmanager
def finishing_starter_art() -> Iterator[None]:
    """Draw the rest meanwhile. A picture that is requested sooner is drawn on demand."""

    def draw() -> None:
        pictures = (picture for pack_files in _starters() for picture in pack_files.pictures)
        cache_rasters(sorted(pictures, key=lambda picture: len(picture.data)), until=stop)

    stop = Event()
    (thread := Thread(target=draw, name="starter art")).start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def _starters() -> list[PackFiles]:
    return [read_folder(folder) for kind in all_kinds() for folder in kind.starters]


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
