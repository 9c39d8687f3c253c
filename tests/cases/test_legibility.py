import random
from dataclasses import replace

import pytest
from PIL import Image, ImageDraw, ImageOps

from cases.content import STYLES
from cases.drawing.legibility import (
    MIN_SIZE,
    TOO_ALIKE,
    Fault,
    likeness,
    probe,
    silhouette,
    spot_faults,
)
from cases.drawing.stamps import HIDING, MASK_SIZE, Stamp

PANES = [(64, 20, 64, 108), (20, 64, 108, 64)]
SLATS = [(20, 48, 108, 48), (20, 80, 108, 80)]


def square(lines):
    mask = Image.new("L", (MASK_SIZE, MASK_SIZE))
    pen = ImageDraw.Draw(mask)
    pen.rectangle((20, 20, 108, 108), outline=255, width=9)
    for line in lines:
        pen.line(line, fill=255, width=9)
    return mask


def stamp(**changes):
    window = Stamp(
        square(PANES), x=60, y=60, size=56, tilt=0, squash=1, style="engraved", contrast=3.7
    )
    return replace(window, **changes)


def wall(colour="#b9854f"):
    return Image.new("RGB", (240, 120), colour)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("colour", ["#141c33", "#7d2a2c", "#2f7d77", "#f6ecd4"])
def test_the_hardest_level_is_legible_on_a_small_calm_spot(style, colour):
    hiding = HIDING["mastermind"]
    hidden = stamp(
        size=52 * hiding.scale, squash=0.8, tilt=hiding.tilt, style=style, contrast=hiding.contrast
    )

    assert spot_faults(wall(colour), [hidden]) == {}


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"x": 27}, Fault.CLIPPED),
        ({"y": 27}, Fault.CLIPPED),
        ({"x": 213}, Fault.CLIPPED),
        ({"y": 93}, Fault.CLIPPED),
        ({"x": -500}, Fault.CLIPPED),
        ({"size": MIN_SIZE - 1}, Fault.SMALL),
        ({"size": MIN_SIZE, "squash": 0.8}, Fault.SMALL),
        ({"contrast": 1.1}, Fault.FAINT),
        ({"mask": Image.new("L", (MASK_SIZE, MASK_SIZE))}, Fault.FAINT),
    ],
)
def test_a_fault_is_named(changes, fault):
    assert spot_faults(wall(), [stamp(**changes)]) == {0: [fault]}


def test_both_of_an_overlapping_pair_are_named_but_not_their_neighbour():
    faults = spot_faults(wall(), [stamp(x=50), stamp(x=106), stamp(x=161)])

    assert faults == {1: [Fault.OVERLAPPING], 2: [Fault.OVERLAPPING]}


def test_an_outline_across_a_spot_covers_it():
    room = wall()
    ImageDraw.Draw(room).line((0, 10, 110, 120), fill="#2a1a14", width=3)

    stamps = [stamp(mask=probe()), stamp(mask=probe(), x=180)]
    assert spot_faults(room, stamps) == {0: [Fault.COVERED]}


def test_busy_detail_covers_a_spot():
    speckles = Image.frombytes("L", (60, 30), random.Random(1).randbytes(60 * 30))

    assert Fault.COVERED in spot_faults(speckles.resize((240, 120)).convert("RGB"), [stamp()])[0]


def test_a_stencil_can_be_read_on_busy_detail():
    speckles = Image.frombytes("L", (60, 30), random.Random(1).randbytes(60 * 30))
    room = speckles.resize((240, 120)).convert("RGB")

    assert spot_faults(room, [stamp(style="stencilled", contrast=3.7)]) == {}


def test_soft_lighting_does_not_cover_a_spot():
    room = ImageOps.colorize(Image.linear_gradient("L").resize((240, 120)), "#8a5a33", "#e6c46a")

    assert spot_faults(room, [stamp()]) == {}


def test_a_solid_disc_is_judged_against_its_surroundings():
    disc = Image.new("L", (MASK_SIZE, MASK_SIZE))
    ImageDraw.Draw(disc).ellipse((0, 0, MASK_SIZE, MASK_SIZE), fill=255)
    stamps = [stamp(mask=disc), stamp(mask=disc, x=180, contrast=1.1)]

    assert spot_faults(wall(), stamps) == {1: [Fault.FAINT]}


@pytest.mark.parametrize(
    "copy",
    [
        square(PANES),
        square(PANES).rotate(0, translate=(6, -4)),
        square(PANES).rotate(10, Image.Resampling.BILINEAR),
        ImageOps.expand(square(PANES), 12).resize((MASK_SIZE, MASK_SIZE)),
        square([*PANES, (40, 40, 46, 40)]),
    ],
    ids=["same", "shifted", "tilted", "shrunk", "specked"],
)
def test_a_near_copy_is_too_alike(copy):
    assert likeness(silhouette(square(PANES)), silhouette(copy)) >= TOO_ALIKE


def test_two_variations_of_a_shape_are_not_too_alike():
    assert likeness(silhouette(square(PANES)), silhouette(square(SLATS))) < TOO_ALIKE
