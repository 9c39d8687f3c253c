"""Scene pictures, drawn off the event loop and a scene ahead of need."""

from concurrent.futures import Future
from functools import lru_cache

from django.db import connections
from django.urls import reverse

from cases.content import Difficulty, Museum
from cases.drawing.deals import draw_deal
from games.engine import scenes
from games.engine.state import Deal, Hidden, Scene
from packs.releases import LoadedRelease
from tabletop.live.loop import side_threads

_studio = side_threads(1, "scenes")


def scene_url(code: str, scene: Scene) -> str:
    return reverse("games:scene", args=[code, scene.key])


def scene_picture(loaded: LoadedRelease, deal: Deal, number: int) -> bytes:
    drawing = start_drawing(loaded, deal, number)
    if drawing.exception():
        _drawing.cache_clear()
    return drawing.result()


def start_drawing(loaded: LoadedRelease, deal: Deal, number: int) -> Future[bytes]:
    return _drawing(loaded, *scenes.hide(deal, number), deal.case.difficulty)


# Caching the future lets everyone at a table wait for one drawing.
@lru_cache(maxsize=200)
def _drawing(
    loaded: LoadedRelease, scene: Scene, hidden: tuple[Hidden, ...], difficulty: Difficulty
) -> Future[bytes]:
    museum: Museum = loaded.content
    pictures = {h.spot: museum.symbol[h.shape, h.variant].picture for h in hidden}

    def draw() -> bytes:
        try:
            return draw_deal(museum, museum.scene[scene.room], pictures, difficulty, scene.key)
        finally:
            connections.close_all()

    return _studio.submit(draw)
