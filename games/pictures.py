"""Scene pictures, drawn off the event loop."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache, partial
from threading import BoundedSemaphore
from typing import TypeVar

from django.db import connections
from django.urls import reverse

from cases import content
from cases.content import Difficulty, Museum
from cases.drawing import deals
from games.engine import scenes
from games.engine.state import Deal, Hidden, Scene
from packs.releases import LoadedRelease
from tabletop.live.loop import side_threads

T = TypeVar("T")

# A room's first drawing takes seconds, and must not hold up the deals of rooms that are ready.
_deals = side_threads(1, "scenes")
_new_rooms = side_threads(1, "new rooms")
_next_rooms = side_threads(1, "next rooms")  # Nobody is waiting for these yet.
_large_deals = side_threads(1, "large scenes")
_zooming = BoundedSemaphore(4)  # Each holds one of the server's threads.


@lru_cache(maxsize=2048)  # Reversing it costs as much as the rest of its region.
def scene_url(code: str, scene: Scene) -> str:
    return reverse("games:scene", args=[code, scene.key])


def scene_picture(loaded: LoadedRelease, deal: Deal, number: int) -> bytes:
    drawing = scene_drawing(loaded, deal, number)
    if drawing.exception():
        _drawing.cache_clear()
    return drawing.result()


def scene_drawing(loaded: LoadedRelease, deal: Deal, number: int) -> Future[bytes]:
    return _drawing(loaded, *scenes.hide(deal, number), deal.case.difficulty)


def large_picture(loaded: LoadedRelease, deal: Deal, number: int) -> bytes | None:
    """None if too many are being drawn."""
    if not _zooming.acquire(blocking=False):
        return None
    try:
        drawing = _large_drawing(loaded, *scenes.hide(deal, number), deal.case.difficulty)
        if drawing.exception():
            _large_drawing.cache_clear()
        return drawing.result()
    finally:
        _zooming.release()


def look_ahead(loaded: LoadedRelease, deal: Deal, number: int) -> None:
    """Prepare the room of a scene that is in play or soon will be, so that its deals are quick."""
    _prepare_once(loaded, scenes.hide(deal, number)[0].room)


def rooms_ready(offered: Sequence[content.Scene]) -> int | None:
    """How many of the first rooms are drawn already, or None if all are."""
    return next((count for count, room in enumerate(offered) if not deals.is_ready(room)), None)


# Caching the future lets everyone at a table wait for one drawing.
@lru_cache(maxsize=200)
def _drawing(
    loaded: LoadedRelease, scene: Scene, hidden: tuple[Hidden, ...], difficulty: Difficulty
) -> Future[bytes]:
    museum: Museum = loaded.content
    room, pictures = museum.scene[scene.room], _pictures(museum, hidden)
    draw = partial(deals.draw_deal, museum, room, pictures, difficulty, scene.key)
    return _submit(_deals if deals.is_ready(room) else _new_rooms, draw)


@lru_cache(maxsize=20)
def _large_drawing(
    loaded: LoadedRelease, scene: Scene, hidden: tuple[Hidden, ...], difficulty: Difficulty
) -> Future[bytes]:
    museum: Museum = loaded.content
    room, pictures = museum.scene[scene.room], _pictures(museum, hidden)
    draw = partial(deals.draw_large_deal, museum, room, pictures, difficulty, scene.key)
    return _submit(_large_deals, draw)


@lru_cache(maxsize=1000)
def _prepare_once(loaded: LoadedRelease, room: str) -> None:
    _submit(_next_rooms, partial(deals.prepare_room, loaded.content, loaded.content.scene[room]))


def _pictures(museum: Museum, hidden: tuple[Hidden, ...]) -> dict[int, str]:
    return {h.spot: museum.symbol[h.shape, h.variant].picture for h in hidden}


def _submit(threads: ThreadPoolExecutor, work: Callable[[], T]) -> Future[T]:
    def run() -> T:
        try:
            return work()
        finally:
            connections.close_all()

    return threads.submit(run)
