"""A scene as it is dealt: five symbols in their spots, and decoys in the others."""

import math
import random
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from PIL import Image, ImageOps

from cases.content import SHAPES, Difficulty, Face, Museum, Scene, Shape, Spot
from cases.drawing.encodings import Encoding, encode_sharp, worth_trying
from cases.drawing.face_checks import face_faults
from cases.drawing.faces import Light, light_on
from cases.drawing.fitting import padded
from cases.drawing.forms import Form, form_of
from cases.drawing.furnishing import Stage, deal_forms
from cases.drawing.legibility import Fault, placing_faults, probe, spot_faults
from cases.drawing.stamps import HIDING, MASK_SIZE, Stamp, scaled, stamp_scene
from cases.room_files import declared_corners, with_faces_filled
from packs.models import Picture
from packs.pictures import cache_rasters, has_raster, open_picture


def draw_deal(
    museum: Museum, scene: Scene, hidden: Mapping[int, str], difficulty: Difficulty, seed: str
) -> bytes:
    """A JPEG. `hidden` maps a spot's index to the picture of the symbol that hides there."""
    rng, hiding = random.Random(seed), HIDING[difficulty]
    if scene.faces:
        return encode_sharp(_furnished(museum, scene, hidden, difficulty, rng))
    encodings = _encodings_for(scene.picture, (scene.width, scene.height))
    if scene.is_fixed:
        return stamp_scene(room_of(scene), [], encodings)
    spare = [index for index in range(len(scene.spots)) if index not in hidden]
    decoyed = rng.sample(spare, round(len(spare) * hiding.ornaments))
    ornaments = [ornament.picture for ornament in museum.ornaments]
    rng.shuffle(ornaments)
    pictures = {**dict(zip(decoyed, ornaments * len(decoyed), strict=False)), **hidden}
    stamps = [
        stamp_at(scene.spots[index], picture, difficulty, rng.uniform(-1, 1))
        for index, picture in pictures.items()
    ]
    return stamp_scene(room_of(scene), stamps, encodings)


def _furnished(
    museum: Museum,
    scene: Scene,
    hidden: Mapping[int, str],
    difficulty: Difficulty,
    rng: random.Random,
) -> Image.Image:
    symbols = {
        shape: tuple(_form_of(s.picture, shape) for s in museum.symbols if s.shape == shape)
        for shape in SHAPES
    }
    faces = scene.faces
    forms = {index: _form_of(picture, faces[index].shape) for index, picture in hidden.items()}
    stage = _stage(scene.picture, (scene.width, scene.height), tuple(faces.values()))
    return stage.furnish(deal_forms(faces, forms, symbols, difficulty, rng))


@lru_cache(maxsize=250)
def _form_of(picture: str, shape: Shape) -> Form:
    return form_of(open_picture(picture), shape)


@lru_cache(maxsize=14)  # Up to 13 MB each.
def _stage(picture: str, size: tuple[int, int], faces: tuple[Face, ...]) -> Stage:
    lighting = _lighting(picture, size, faces)
    return Stage(open_room(picture, size), lighting)


def _lighting(picture: str, size: tuple[int, int], faces: tuple[Face, ...]) -> dict[Face, Light]:
    """Empty for a picture that declares no faces, since nothing in it lies in front of them."""
    if not picture.endswith(".svg"):
        return {}
    source = bytes(Picture.objects.get(name=picture).data)
    if not (declared := declared_corners(source)):
        return {}
    names = {colour: f"{colour}-{picture}" for colour in ("black", "white")}
    missing = [
        Picture(name=name, data=with_faces_filled(source, colour))
        for colour, name in names.items()
        if not has_raster(name)
    ]
    cache_rasters([Picture(name=picture, data=source), *missing])
    black, white = (open_room(name, size) for name in names.values())
    return {face: light_on(face, black, white) for face in faces if face.corners in declared}


def faults_of_spots(room: Image.Image, spots: Sequence[Spot]) -> dict[int, list[Fault]]:
    """What would keep a symbol from being read in each spot, at the hardest difficulty."""
    misplaced = misplaced_spots(room.width, room.height, spots)
    if any(spot.face for spot in spots):
        return misplaced
    return spot_faults(room, [_stamp(spot, probe(), "mastermind", 0) for spot in spots]) | misplaced


def misplaced_spots(width: int, height: int, spots: Sequence[Spot]) -> dict[int, list[Fault]]:
    if faces := {index: spot.face for index, spot in enumerate(spots) if spot.face}:
        return {
            i: found for i, face in faces.items() if (found := face_faults(face, width, height))
        }
    return placing_faults(width, height, spots, HIDING["mastermind"].scale)


def stamp_at(spot: Spot, picture: str, difficulty: Difficulty, lean: float = 0) -> Stamp:
    """`lean`, from -1 to 1, is how much of the difficulty's extra tilt to use."""
    stamp = _stamp(spot, mask_of(picture), difficulty, lean)
    if stamp.size > MASK_SIZE:  # Rare, and too large to keep.
        return stamp
    return replace(stamp, mask=_scaled_mask(picture, stamp.span))


@lru_cache(maxsize=3000)
def _scaled_mask(picture: str, span: tuple[int, int]) -> Image.Image:
    return scaled(mask_of(picture), span)


def _stamp(spot: Spot, mask: Image.Image, difficulty: Difficulty, lean: float) -> Stamp:
    hiding = HIDING[difficulty]
    return Stamp(
        mask=mask,
        x=spot.x,
        y=spot.y,
        size=spot.size * hiding.scale,
        tilt=spot.tilt + lean * hiding.tilt,
        squash=spot.squash,
        style=spot.style,
        contrast=hiding.contrast,
    )


def room_of(scene: Scene) -> Image.Image:
    return _remembered_room(scene.picture, (scene.width, scene.height))


def open_room(picture: str, size: tuple[int, int]) -> Image.Image:
    """For one look at a room, which should not push those in play out of the cache."""
    return _on_white(open_picture(picture).resize(size))


_remembered_room = lru_cache(maxsize=20)(open_room)


@lru_cache(maxsize=1024)
def _encodings_for(picture: str, size: tuple[int, int]) -> tuple[Encoding, ...]:
    return worth_trying(_remembered_room(picture, size))


@lru_cache(maxsize=512)
def mask_of(picture: str) -> Image.Image:
    return _fitted(ink_of(open_picture(picture)))


def ink_of(image: Image.Image) -> Image.Image:
    """A symbol's ink: whatever is dark in its picture."""
    ink = ImageOps.invert(_on_white(image).convert("L"))
    ink.thumbnail((4 * MASK_SIZE, 4 * MASK_SIZE))
    # The paper of a photographed drawing is never quite white, nor its pen quite black.
    return ImageOps.autocontrast(ink).point(lambda level: (level - 64) * 2)


def _fitted(ink: Image.Image) -> Image.Image:
    """Scale the ink to fill the mask's circle, within which any tilt leaves it whole."""
    mask = padded(ink, (MASK_SIZE, MASK_SIZE))
    if not mask.getbbox() or 0.8 <= _reach(mask) <= 1:
        return mask
    ink = ink.crop(ink.getbbox())
    reach = _reach(padded(ink, (MASK_SIZE, MASK_SIZE)))
    side = int(MASK_SIZE * 0.97 / max(1, reach)) // 2 * 2
    return ImageOps.expand(padded(ink, (side, side)), (MASK_SIZE - side) // 2)


def _reach(mask: Image.Image) -> float:
    """How far the ink lies from the centre, as a share of the mask's radius."""
    radius = MASK_SIZE / 2
    inked = mask.point(lambda level: level > 64).tobytes()
    rows = (inked[at : at + MASK_SIZE] for at in range(0, len(inked), MASK_SIZE))
    ends = ((x, y) for y, row in enumerate(rows) if 1 in row for x in (row.find(1), row.rfind(1)))
    return max((math.dist(end, (radius - 0.5,) * 2) for end in ends), default=0) / radius


def _on_white(image: Image.Image) -> Image.Image:
    paper = Image.new("RGB", image.size, "white")
    paper.paste(image, mask=image)
    return paper
