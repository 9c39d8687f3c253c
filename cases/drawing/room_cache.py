"""Rooms with faces, kept on disk in forms that are quick to read.

Nothing is kept in memory, so a process costs the same for four rooms or forty.
"""

import hashlib
import io
import mmap
from pathlib import Path

import msgspec
from django.conf import settings
from msgspec import Struct
from PIL import Image

from cases.content import Corners, Scene
from cases.drawing.faces import LARGE, Light, light_on
from cases.drawing.fitting import on_white
from cases.drawing.furnishing import Sprites, Symbols, draw_sprites
from cases.drawing.patchwork import Pixels
from cases.room_files import declared_corners, with_faces_filled
from packs import sandbox, svg
from packs.models import Picture
from packs.pictures import cache_rasters, open_picture, write_cached

_VERSION = 1  # Raise it when faces are drawn differently, or these files change.


class Backdrop(Struct):
    """A room before its faces are drawn in."""

    pixels: Pixels
    lights: list[tuple[Corners, Pixels, Pixels]]

    def light_at(self, corners: Corners) -> Light | None:
        """None where the picture declares no face, since nothing then lies in front of it."""
        for declared, added, passed in self.lights:
            if declared == corners:
                return Light(added.open(), passed.open())
        return None


def has_backdrop(scene: Scene) -> bool:
    return _path(scene, "backdrop").exists()


def backdrop_of(scene: Scene) -> Backdrop:
    """Takes seconds the first time."""
    if not (path := _path(scene, "backdrop")).exists():
        write_cached(path, msgspec.msgpack.encode(_draw_backdrop(scene)))
    return msgspec.msgpack.decode(_mapped(path), type=Backdrop)


def large_room(scene: Scene) -> Image.Image:
    """Only for a picture that is an SVG. Takes seconds the first time."""
    if not (path := _path(scene, "large")).exists():
        width, height = size = (LARGE * scene.width, LARGE * scene.height)
        [png] = svg.rasterise([_source(scene)], max(width, height))
        room, jpeg = on_white(Image.open(io.BytesIO(png)).convert("RGBA")), io.BytesIO()
        room.resize(size).save(jpeg, "JPEG", quality=95)  # Far quicker to read than a PNG.
        write_cached(path, jpeg.getvalue())
    return Image.open(io.BytesIO(path.read_bytes()))


def sprites_of(scene: Scene, symbols: Symbols) -> Sprites:
    """Empty until `store_sprites` has run."""
    if not (path := _sprites_path(scene, symbols)).exists():
        return Sprites()
    return msgspec.msgpack.decode(_mapped(path), type=Sprites)


def store_sprites(scene: Scene, symbols: Symbols) -> None:
    if not (path := _sprites_path(scene, symbols)).exists():
        backdrop = backdrop_of(scene)
        lighting = {f.corners: backdrop.light_at(f.corners) for f in scene.faces.values()}
        job = (backdrop.pixels.open(), scene.faces, lighting, symbols)
        # In another process, since a second of drawing here would slow every game.
        try:
            [sprites] = sandbox.run_each(draw_sprites, [job], seconds=svg.SECONDS_EACH)
        except sandbox.OverLimit:
            return  # Each deal then draws its own faces, which is only slower.
        write_cached(path, sprites)


def _draw_backdrop(scene: Scene) -> Backdrop:
    source = _source(scene) if scene.picture.endswith(".svg") else b""
    names = [scene.picture]
    if declared := declared_corners(source):
        filled = [
            Picture(name=f"{colour}-{scene.picture}", data=with_faces_filled(source, colour))
            for colour in ("black", "white")
        ]
        cache_rasters([Picture(name=scene.picture, data=source), *filled])
        names += [picture.name for picture in filled]
    size = (scene.width, scene.height)
    bare, *black_and_white = (on_white(open_picture(name).resize(size)) for name in names)
    lights = {corners: light_on(corners, *black_and_white) for corners in declared}
    return Backdrop(
        Pixels.of(bare),
        [(at, Pixels.of(light.added), Pixels.of(light.passed)) for at, light in lights.items()],
    )


def _mapped(path: Path) -> mmap.mmap:
    """A deal uses a small part of each file, so only that much is read."""
    with path.open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)


def _source(scene: Scene) -> bytes:
    return bytes(Picture.objects.get(name=scene.picture).data)


def _sprites_path(scene: Scene, symbols: Symbols) -> Path:
    forms = [form.key for variations in symbols.values() for form in variations]
    return _path(scene, hashlib.sha256(msgspec.json.encode([scene.faces, forms])).hexdigest()[:32])


def _path(scene: Scene, part: str) -> Path:
    """The picture's name stands between hyphens, so that pruning it removes these files too."""
    name = f"{_VERSION}-{scene.picture}-{scene.width}x{scene.height}-{part}"
    return Path(settings.CACHE_DIR, "rooms", name)
