from collections import Counter
from itertools import combinations

import pytest
from msgspec.structs import replace

from cases.content import DIFFICULTIES, SHAPES
from cases.drawing.deals import draw_deal, mask_of, room_of, stamp_at
from cases.drawing.legibility import TOO_ALIKE, likeness, silhouette, spot_faults
from cases.drawing.stamps import HIDING


def test_the_box_is_full(museum):
    assert (len(museum.symbols), len(museum.clues), len(museum.suspects)) == (25, 16, 36)
    counts = Counter(case.difficulty for case in museum.cases)
    assert [counts[difficulty] for difficulty in DIFFICULTIES] == [7, 7, 6, 4]
    assert len(museum.scenes) >= 16


def test_no_two_cases_play_alike(museum):
    rules = {replace(c, slug="", title="", briefing="", difficulty="") for c in museum.cases}
    assert len(rules) == 24


@pytest.mark.parametrize(("extras", "each"), [(False, 7), (True, 9)])
def test_every_trait_is_equally_common(museum, extras, each):
    traits = Counter(t for s in museum.suspects if extras or not s.extra for t in s.traits)
    assert traits == dict.fromkeys(museum.clue, each)


def test_every_spot_can_be_described_in_words(museum):
    assert all(spot.area and spot.place for scene in museum.scenes for spot in scene.spots)
    assert all(symbol.description for symbol in museum.symbols)


def test_hiding_gets_harder_with_each_difficulty():
    for easier, harder in combinations([HIDING[difficulty] for difficulty in DIFFICULTIES], 2):
        assert harder.scale < easier.scale and harder.contrast < easier.contrast
        assert harder.tilt > easier.tilt and harder.ornaments > easier.ornaments


def test_no_two_variations_look_alike(museum, starter_packs):
    for shape in SHAPES:
        for one, other in combinations(museum.symbols_of(shape), 2):
            silhouettes = silhouette(mask_of(one.picture)), silhouette(mask_of(other.picture))
            assert likeness(*silhouettes) < TOO_ALIKE


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_a_symbol_is_legible_in_every_spot_of_every_room_as_sent(museum, starter_packs, difficulty):
    offset = 6 * DIFFICULTIES.index(difficulty)
    faults = {}
    for scene in (scene for scene in museum.scenes if not scene.faces):
        pictures = {i: museum.symbols[(i + offset) % 25].picture for i in range(len(scene.spots))}
        stamps = [stamp_at(scene.spots[i], pictures[i], difficulty, (-1) ** i) for i in pictures]
        faults |= {
            (scene.slug, i): found for i, found in spot_faults(room_of(scene), stamps).items()
        }
        assert len(draw_deal(museum, scene, pictures, difficulty, "seed")) <= 250_000
    assert faults == {}
