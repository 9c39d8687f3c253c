from django.urls import reverse
from PIL import Image

from cases.drafts import read_draft
from cases.drawing.deals import mask_of
from cases.faults import find_faults
from cases.models import Clue, Mix, Suspect, Symbol
from packs.admin import list_url
from packs.pictures import open_picture
from tests.support.photos import as_upload, drawing, photo
from tests.support.studio import fields_of, stripes, submit


def sections_at_fault(pack):
    return {fault.section for fault in find_faults(read_draft(pack))} - {"scenes"}


def test_saving_a_sheet_untouched_changes_nothing(client, pack):
    before = read_draft(pack)

    for model in (Symbol, Clue, Suspect, Mix):
        assert submit(client, list_url(model, pack), {}).status_code == 302

    assert read_draft(pack) == before


def test_a_photographed_drawing_becomes_a_symbol_and_its_double_is_noticed(client, pack):
    check = reverse("admin:cases_symbol_check", args=[pack.pk])
    changes = {"square-1-name": "parcel", "square-1-picture": as_upload(drawing())}

    submit(client, list_url(Symbol, pack), changes | {"square-1-description": "a crossed box"})

    picture = pack.symbol_set.get(name="parcel").picture
    assert open_picture(picture).size == (400, 400)
    left, top, right, bottom = mask_of(picture).getbbox()
    assert min(right - left, bottom - top) > 80
    assert "no two look alike" in client.get(check).text
    submit(client, list_url(Symbol, pack), {"star-3-picture": as_upload(drawing(26, (380, 700)))})
    assert "and “parcel” look too alike" in client.get(check).text


def test_a_failed_sheet_keeps_its_uploads_and_its_words(client, pack):
    before = read_draft(pack)
    changes = {"star-1-name": "", "star-2-name": "kite", "star-2-picture": as_upload(drawing())}

    response = submit(client, list_url(Symbol, pack), changes)

    assert read_draft(pack) == before
    assert response.context["form"]["star-2-picture"].value() != before.symbol["star", 2].picture
    assert 'value="kite"' in response.text


def test_a_sheet_does_not_silently_overwrite_another_curator(client, pack):
    url = list_url(Suspect, pack)
    mine = fields_of(client.get(url))
    submit(client, url, {"felix-fibbs-name": "Theirs"})

    assert "Someone else changed this" in client.post(url, mine).text
    assert pack.suspect_set.first().name == "Theirs"


def test_a_generated_line_up_is_shown_first_and_then_saved(client, pack):
    pack.suspect_set.update(red=pack.clue_set.get(slug="monocle"))
    pack.suspect_set.filter(slug="felix-fibbs").update(dressed=True)
    before, url = read_draft(pack), list_url(Suspect, pack)

    proposal = submit(client, url, {"generate": "line-up"})
    assert read_draft(pack) == before
    client.post(url, fields_of(proposal))

    after = read_draft(pack)
    assert "suspects" not in sections_at_fault(pack)
    assert after.suspects[0] == before.suspects[0]
    assert [s.traits[0] for s in after.suspects] == [s.traits[0] for s in before.suspects]


def test_a_trait_from_another_pack_is_refused(client, pack):
    foreign = Clue.objects.exclude(pack=pack).get(slug="hat")

    response = submit(client, list_url(Suspect, pack), {"felix-fibbs-green": foreign.pk})

    assert list(response.context["form"].errors) == ["felix-fibbs-green"]


def test_an_uploaded_portrait_is_cropped_to_the_card(client, pack):
    traits = {clue.colour: clue.pk for clue in pack.clue_set.all()}
    fields = {"name": "Felix Fibbs", "figure": as_upload(photo()), "dressed": "on", **traits}

    submit(client, list_url(Suspect, pack, "add"), fields)

    draft = read_draft(pack)
    assert open_picture(draft.suspect["felix-fibbs-2"].figure).size == (500, 600)


def test_barcodes_are_edited_by_the_stripe_or_generated_by_the_colour(client, pack):
    url, before = list_url(Clue, pack), read_draft(pack)

    submit(client, url, {"hat-barcode": stripes(before.clue["scarf"].barcode)})
    assert sections_at_fault(pack) == {"clues"}
    client.post(url, fields_of(submit(client, url, {"generate": "green"})))

    assert sections_at_fault(pack) == set()
    assert read_draft(pack).clues_of("red") == before.clues_of("red")


def test_a_new_tile_can_be_worn_on_the_portraits(client, pack):
    changes = {"hat-name": "Satchel", "hat-picture": as_upload(photo()), "hat-badge": "on"}

    submit(client, list_url(Clue, pack), changes)

    layer = open_picture(pack.clue_set.get(name="Satchel").layer)
    assert (layer.getpixel((88, 88))[3], layer.getpixel((250, 300))[3]) == (255, 0)


def test_an_emptied_mix_is_dropped_and_comes_back_in_its_place(client, pack):
    url = list_url(Mix, pack)

    submit(client, url, {"rookie-easy": 0, "rookie-medium": 0})
    assert read_draft(pack).mixes[0].rank == "sleuth"
    assert submit(client, url, {"rookie-easy": 21}).context["form"].errors
    submit(client, url, {"rookie-easy": 2})

    assert (read_draft(pack).mixes[0].rank, read_draft(pack).mixes[0].easy) == ("rookie", 2)


def test_a_sliver_of_a_picture_is_reported_as_unreadable(client, pack):
    sliver = as_upload(Image.new("RGB", (1600, 1)), "line.png")

    submit(client, list_url(Symbol, pack), {"square-1-picture": sliver})

    check = client.get(reverse("admin:cases_symbol_check", args=[pack.pk]))
    assert "“window” cannot be read" in check.text
