"""A portrait shows all four of its suspect's traits, whatever pictures it is made from."""

import io

import pytest
from django.urls import reverse
from msgspec.structs import replace
from PIL import Image, ImageChops

from cases.content import COLOURS
from cases.inspection import inspect_pictures
from packs.pictures import store_upload
from packs.renditions import rendition
from tests.support.photos import as_upload, photo
from tests.support.studio import submit

pytestmark = pytest.mark.usefixtures("starter_packs")


def card(museum, suspect):
    return Image.open(io.BytesIO(rendition("-".join(["120", *museum.portrait(suspect)]))))


def share_that_differs(one, other):
    levels = (
        ImageChops.difference(one.convert("RGB"), other.convert("RGB")).convert("L").histogram()
    )
    return sum(levels[12:]) / sum(levels)


def assert_each_trait_shows(museum, suspect, colours=COLOURS):
    for colour in colours:
        traits = list(suspect.traits)
        at = COLOURS.index(colour)
        traits[at] = next(c.slug for c in museum.clues_of(colour) if c.slug != traits[at])
        other = replace(suspect, traits=tuple(traits))
        assert share_that_differs(card(museum, suspect), card(museum, other)) > 0.025, colour


@pytest.mark.parametrize("dressed", [False, True], ids=["figure", "whole portrait"])
@pytest.mark.parametrize("size", [(500, 600), (600, 800), (900, 600)])
def test_a_photo_hides_no_trait(museum, size, dressed):
    figure = store_upload(as_upload(photo(size=size))).name
    suspect = replace(museum.suspects[0], figure=figure, dressed=dressed)

    assert card(museum, suspect).size == (120, 144)
    assert_each_trait_shows(museum, suspect)


def test_a_photo_as_a_layer_hides_no_other_trait(museum):
    layer = store_upload(as_upload(photo(size=(500, 600)))).name
    clues = tuple(replace(c, layer=layer) if c.slug == "flower" else c for c in museum.clues)

    assert_each_trait_shows(replace(museum, clues=clues), museum.suspect["felix-fibbs"])


def test_a_layer_with_nothing_on_it_is_a_fault(museum):
    blank = store_upload(as_upload(Image.new("RGBA", (500, 600)), "blank.png")).name
    clues = tuple(replace(c, layer=blank) if c.slug == "hat" else c for c in museum.clues)

    [fault] = inspect_pictures(replace(museum, clues=clues, scenes=()))

    assert (fault.item, fault.field, fault.warning) == ("hat", "layer", False)


def test_the_editor_previews_the_portrait_that_players_will_get(client, pack):
    felix = pack.suspect_set.get(slug="felix-fibbs")
    fields = {colour: getattr(felix, f"{colour}_id") for colour in COLOURS}
    url = reverse("admin:cases_suspect_portrait", args=[pack.pk])
    page = reverse("admin:cases_suspect_change", args=[felix.pk])

    assert client.post(url, fields | {"suspect": felix.pk}).text in client.get(page).text
    assert client.post(url, fields).status_code == 400
    preview = client.post(url, fields | {"figure": as_upload(photo()), "dressed": "on"}).text
    submit(client, page, {"figure": as_upload(photo()), "dressed": "on"})
    assert preview in client.get(page).text
