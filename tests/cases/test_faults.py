import pytest
from msgspec.structs import replace

from cases import drafts, workbench
from cases.content import Spot
from cases.faults import find_faults
from cases.inspection import inspect_pictures
from cases.services import add_scene
from packs.pictures import store_upload
from tests.support.pack_files import with_stamps
from tests.support.photos import as_upload, drawing, noise, photo


def altered(museum, section, **changes):
    first, *others = getattr(museum, section)
    return replace(museum, **{section: (replace(first, **changes), *others)})


def places(faults):
    return [(fault.section, fault.item, fault.field) for fault in faults if not fault.warning]


def test_the_starter_pack_has_nothing_to_mend(museum, starter_packs):
    assert [*find_faults(museum), *inspect_pictures(museum)] == []


def test_twins_block_and_imbalance_only_warns(museum):
    faults = list(find_faults(altered(museum, "suspects", traits=museum.suspects[1].traits)))

    assert places(faults) == [("suspects", "lord-loudmane", "purple")]
    assert sum(fault.warning for fault in faults) == 3


def test_barcodes_one_stripe_apart_are_a_fault(museum):
    nearly = "0" + museum.clues[1].barcode[1:]

    assert places(find_faults(altered(museum, "clues", barcode=nearly))) == [
        ("clues", "feathers", "barcode")
    ]


@pytest.mark.parametrize(
    "rules",
    [
        {"required_clues": ("kazoo",)},
        {"required_clues": ("hat",), "free_clues": ("hat",)},
        {"required_clues": ("hat", "fan", "fur", "skin", "scarf", "flower"), "seconds": 180},
    ],
    ids=["not in the pack", "given away", "no time for them"],
)
def test_an_impossible_required_clue_is_a_fault(museum, rules):
    assert places(find_faults(altered(museum, "cases", **rules))) == [
        ("cases", "grand-opening", "required_clues")
    ]


@pytest.mark.parametrize(
    ("change", "fields"),
    [
        (lambda spots: spots[:25], []),
        (lambda spots: spots[:24], ["spots"]),
        (lambda spots: (*spots[:30], replace(spots[2], x=spots[2].x + 9)), ["spots-3", "spots-31"]),
        (lambda spots: (replace(spots[0], size=38), *spots[1:]), ["spots-1"]),
        (lambda spots: (replace(spots[0], y=5), *spots[1:]), ["spots-1"]),
        (lambda spots: (Spot(90, 90, 20, shape="star", variant=1),), ["spots"]),
    ],
    ids=["enough", "too few", "overlapping", "small", "clipped", "half an answer"],
)
def test_a_fault_in_a_scene_names_its_spot(museum, change, fields):
    faulty = altered(museum, "scenes", spots=change(with_stamps(museum.scenes[0]).spots))

    assert places(find_faults(faulty)) == [
        ("scenes", faulty.scenes[0].slug, field) for field in fields
    ]


def test_every_fault_links_to_a_field_that_is_on_its_page(client, pack):
    add_scene(pack, as_upload(photo()))
    busy = add_scene(pack, as_upload(noise((900, 600), 4), "gravel.jpg"))
    busy.spots.filter(pk=busy.spots.all()[4].pk).update(style="painted")
    hairline = store_upload(as_upload(drawing(width=2))).name
    pack.symbol_set.filter(shape="star", variant=2).update(picture=hairline)
    pack.clue_set.filter(slug__in=["hat", "scarf"]).update(barcode="101010101010")
    pack.mix_set.filter(rank="rookie").update(hard=20)
    pack.casefile_set.get(slug="wet-paint").required_clues.set(pack.clue_set.filter(slug="gloves"))
    twin = pack.suspect_set.last()
    twin.pk, twin.slug = None, "twin"
    twin.save()

    draft = drafts.read_draft(pack)
    faults = [*find_faults(draft), *inspect_pictures(draft)]
    links = dict(zip(places(faults), workbench.link_faults(pack, faults), strict=True))

    assert list(links) == [
        ("clues", "scarf", "barcode"),
        ("suspects", "twin", "purple"),
        ("cases", "wet-paint", "required_clues"),
        ("mixes", "rookie", "hard"),
        ("symbols", "star-2", "picture"),
        ("scenes", "gravel", "spots-5"),
    ]
    for link in links.values():
        url, anchor = link.split("#")
        # The editor's script takes the spot's number from the address.
        assert f'id="{anchor.removesuffix("-5")}"' in client.get(url).text
