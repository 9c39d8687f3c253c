import io
import random
from dataclasses import replace
from itertools import pairwise

import pytest
from PIL import Image, ImageChops, ImageStat

from cases.content import STYLES
from cases.drawing.encodings import MAX_SCENE_BYTES, worth_trying
from cases.drawing.inks import contrast_ratio, luminance
from cases.drawing.stamps import HIDING, MASK_SIZE, Stamp, stamp_scene

TEAL = (47, 125, 119)
CREAM = (246, 236, 212)
SURFACES = [TEAL, CREAM, (20, 28, 51), (125, 42, 44), (0, 0, 0), (255, 255, 255)]


def block_stamp(block=(24, 24, 104, 104), **changes):
    mask = Image.new("L", (MASK_SIZE, MASK_SIZE))
    mask.paste(255, block)
    stamp = Stamp(mask, x=80, y=64, size=64, tilt=0, squash=1, style="painted", contrast=2)
    return replace(stamp, **changes)


def stamped(surface, *stamps):
    room = Image.new("RGB", (160, 128), surface)
    return Image.open(io.BytesIO(stamp_scene(room, stamps)))


def colour_near(scene, x, y):
    return tuple(map(round, ImageStat.Stat(scene.crop((x - 5, y - 5, x + 5, y + 5))).mean))


def inked_box(stamp):
    return stamped(CREAM, stamp).convert("L").point(lambda tone: 255 * (tone < 205)).getbbox()


@pytest.mark.parametrize("style", [style for style in STYLES if style != "stencilled"])
@pytest.mark.parametrize("surface", SURFACES)
@pytest.mark.parametrize("contrast", [1.35, 2])
def test_ink_reaches_the_wanted_contrast(style, surface, contrast):
    scene = stamped(surface, block_stamp(style=style, contrast=contrast))

    reached = contrast_ratio(colour_near(scene, 80, 64), colour_near(scene, 10, 10))

    assert reached == pytest.approx(contrast, rel=0.1)


@pytest.mark.parametrize("style", STYLES)
def test_ink_on_night_blue_is_pale(style):
    night = (52, 71, 127)

    assert luminance(colour_near(stamped(night, block_stamp(style=style)), 80, 64)) > luminance(
        night
    )


def test_a_contrast_out_of_reach_gets_the_starkest_ink():
    scene = stamped(CREAM, block_stamp(contrast=21))

    assert max(colour_near(scene, 80, 64)) < 5


def test_a_groove_is_a_darker_shade_of_its_surface():
    red, green, blue = colour_near(stamped(TEAL, block_stamp(style="engraved")), 80, 64)

    assert 2 * red < min(green, blue)
    assert green < TEAL[1]


def test_every_style_has_its_own_look():
    assert len({stamped(TEAL, block_stamp(style=style)).tobytes() for style in STYLES}) == len(
        STYLES
    )


@pytest.mark.parametrize(
    ("changes", "box"),
    [
        ({}, (60, 44, 100, 84)),
        ({"x": 40, "y": 90}, (20, 70, 60, 110)),
        ({"size": 32}, (70, 54, 90, 74)),
        ({"squash": 0.8}, (60, 48, 100, 80)),
        ({"x": 18, "y": 18}, (0, 0, 38, 38)),
    ],
)
def test_a_stamp_lands_where_and_as_large_as_asked(changes, box):
    assert inked_box(block_stamp(**changes)) == pytest.approx(box, abs=1)


def test_tilt_is_clockwise():
    at_noon = block_stamp(block=(54, 4, 74, 24))

    assert inked_box(replace(at_noon, tilt=90)) == pytest.approx((100, 59, 110, 69), abs=1)


def test_the_room_is_left_untouched_for_the_next_deal():
    room = Image.new("RGB", (160, 128), TEAL)

    stamp_scene(room, [block_stamp()])

    assert ImageChops.difference(room, Image.new("RGB", room.size, TEAL)).getbbox() is None


def test_the_noisiest_photograph_fits_the_budget_and_still_shows_its_stamp():
    room = Image.frombytes("RGB", (1600, 1600), random.Random(1).randbytes(3 * 1600 * 1600))

    encodings = worth_trying(room)
    jpeg = stamp_scene(room, [block_stamp()], encodings)

    scene = Image.open(io.BytesIO(jpeg))
    assert encodings[0].blur, "No deal should try the sharp ones again."
    assert len(jpeg) <= MAX_SCENE_BYTES
    assert (scene.format, scene.size) == ("JPEG", room.size)
    assert contrast_ratio(colour_near(scene, 80, 64), colour_near(scene, 10, 10)) > 1.7


def test_a_scene_over_the_budget_is_never_returned(monkeypatch):
    monkeypatch.setattr("cases.drawing.stamps.MAX_SCENE_BYTES", 100)

    with pytest.raises(ValueError, match="does not fit"):
        stamped(TEAL)


def test_each_level_hides_symbols_better_than_the_last():
    assert list(HIDING) == ["easy", "medium", "hard", "mastermind"]
    for easier, harder in pairwise(HIDING.values()):
        assert harder.scale < easier.scale
        assert harder.contrast < easier.contrast
        assert harder.tilt > easier.tilt
        assert harder.ornaments > easier.ornaments
