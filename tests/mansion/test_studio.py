import io
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from accounts.models import User
from mansion.drafts import read_draft
from mansion.models import Deck
from packs import publishing
from packs.admin import list_url, workbench_url
from packs.curators import curator_group
from packs.models import Pack
from packs.releases import load_release
from tabletop.live import loop, tables
from tests.support.studio import fields_of


def curator(name):
    user = User.objects.create_user(name)
    user.groups.add(curator_group())
    return user


def picture():
    file = io.BytesIO()
    Image.new("RGB", (300, 200), "teal").save(file, "PNG")
    return SimpleUploadedFile("card.png", file.getvalue())


@pytest.fixture
def pack(starter_packs, client):
    client.force_login(ada := curator("ada"))
    return publishing.clone(Pack.objects.get(slug="prank"), ada, "Rainy Day")


def by_place(page, changes):
    """Fields that are named like "rack1-card2-name", under the names that this page gives them."""

    def key(place):
        rack = page.context["form"].racks[int(place[1]) - 1]
        return (rack.cards[int(place[2]) - 1] if place[2] else rack).key

    return {re.sub(r"^rack(\d)(?:-card(\d))?", key, name): new for name, new in changes.items()}


def edit(client, pack, changes):
    page = client.get(url := list_url(Deck, pack))
    return client.post(url, fields_of(page) | by_place(page, changes))


def card_names(pack):
    return [card.name for card in read_draft(pack).deck.categories[0].cards]


def checks(client, pack):
    return client.get(reverse("admin:packs_pack_checks", args=[pack.pk])).text


def weather(*cards):
    fields = {"rack4-name": "Weather"}
    for number, card in enumerate(cards, 1):
        fields |= {f"rack4-card{number}-name": card, f"rack4-card{number}-picture": picture()}
    return fields


def test_saving_an_untouched_deck_changes_nothing(client, pack):
    before = read_draft(pack)
    assert "{Place} when {Prankster}" in client.get(list_url(Deck, pack)).text
    assert edit(client, pack, {}).status_code == 302
    assert read_draft(pack) == before


def test_slugs_and_blanks_follow_the_names(client, pack):
    names = {"rack1-name": "Step", "rack1-card1-name": "李", "rack1-card2-name": "王"}
    edit(client, pack, names | {"rack1-card3-name": "Pickle!"})
    deck = read_draft(pack).deck
    assert "when {step-2} {prank}" in deck.story, "A move has a field called “step”."
    slugs = [card.slug for card in deck.categories[0].cards]
    assert slugs[:4] == ["card", "card-2", "pickle-2", "pickle"]


def test_cards_and_categories_move_and_go(client, pack):
    moves = {"rack1-position": 9, "rack2-card1-position": 9, "rack2-card2-remove": True}
    edit(client, pack, moves | {"rack3-remove": True})
    prank, *others = read_draft(pack).deck.categories
    assert [category.slug for category in others] == ["place", "suspect"]
    assert (prank.cards[0].name, prank.cards[-1].name) == ("Rubber Spider", "Banana Peel")
    assert "{Reason}, but there is no such category" in client.get(list_url(Deck, pack)).text


def test_going_back_after_a_removal_removes_nothing_more(client, pack):
    page = client.get(url := list_url(Deck, pack))
    ticked = by_place(page, {"rack1-card2-remove": True})
    client.post(url, fields_of(page) | ticked)
    after = card_names(pack)

    # One browser loads the page again and puts the tick back, and another kept the old page.
    assert client.post(url, fields_of(client.get(url)) | ticked).status_code == 302
    assert client.post(url, fields_of(page) | ticked).status_code == 302

    assert card_names(pack) == after == ["Biscuit", "Mango", "Pickle", "Truffle", "Waffles"]


def test_an_old_page_that_overwrites_keeps_each_card_with_its_own_picture(client, pack):
    before, page = read_draft(pack), client.get(url := list_url(Deck, pack))
    edit(client, pack, {"rack1-position": 9, "rack1-card1-position": 9})

    refused = client.post(url, fields_of(page))
    assert "Someone else changed this" in refused.text
    client.post(url, fields_of(refused))

    assert read_draft(pack) == before


def test_a_phrase_follows_its_cards_name_or_the_check_says_that_it_did_not(client, pack):
    edit(client, pack, {"rack4-card1-name": "Gym", "rack3-card2-name": "Rain"})

    assert "up in the Gym when" in read_draft(pack).deck.tell([0, 0, 0, 0])
    assert "Gym" not in checks(client, pack)
    for page in (checks(client, pack), client.get(list_url(Deck, pack)).text):
        assert "“Rain” was “Boredom”, and the story still says “because nothing" in page
    edit(client, pack, {"rack3-card2-phrase": "because it was wet"})
    assert "Boredom" not in checks(client, pack)


@pytest.mark.parametrize(
    ("field", "value", "error"),
    [
        ("rack1-name", "", "Name this category"),
        ("rack2-name", "PRANKSTER", "Another category has this name"),
        ("rack1-name", "{Who}", "Braces are for"),
        ("rack1-card2-name", "", "Name this card"),
        ("rack1-card2-name", "biscuit", "Another card here"),
        ("story", "la" * 151, "at most 300"),
    ],
)
def test_a_refused_deck_keeps_its_uploads(client, pack, field, value, error):
    before = read_draft(pack)
    page = edit(client, pack, {field: value, "rack3-card1-picture": picture()})
    form, (field, upload) = (
        page.context["form"],
        by_place(page, {field: 0, "rack3-card1-picture": 0}),
    )
    assert list(form.errors) == [field] and error in form.errors[field][0]
    assert form[upload].value().endswith(".webp")
    assert read_draft(pack) == before


def test_a_curator_writes_tries_and_publishes_a_deck(live, client, pack):
    edit(client, pack, {"rack4-remove": True})
    assert "Give this card a picture" in edit(client, pack, {"rack4-card1-name": "Hail"}).text
    assert edit(client, pack, weather("Rain", "Sun", "Fog")).status_code == 302
    assert "needs a blank for Weather" in checks(client, pack)

    edit(client, pack, {"story": "<b>In the {weather}, {Prankster} {Prank} {Reason}."})
    story = "<b>In the {weather}, {suspect} {prank} {reason}."
    workbench = client.get(workbench_url(pack)).text
    assert "&lt;b&gt;In the {Weather}" in workbench and "Rain, Sun, Fog" in workbench

    table_url = client.post(reverse("admin:packs_pack_play", args=[pack.pk]), {"trial": "bot"}).url
    spec = loop.run(tables.read(table_url.split("/")[-2])).spec
    assert (spec.bots, spec.ranked) == (("sleuth",), False)
    assert "Rainy Day" not in client.get(reverse("mansion:ways")).text

    client.post(reverse("admin:packs_pack_publish", args=[pack.pk]))
    pack.refresh_from_db()
    assert load_release(pack.current.digest).content.deck.story == story
    assert "Rainy Day" in client.get(reverse("mansion:ways")).text

    client.force_login(curator("bob"))
    assert "Rainy Day" not in client.get(reverse("mansion:ways")).text
    assert client.get(reverse("admin:mansion_deck_change", args=[pack.deck.pk])).status_code == 404
    assert client.get(list_url(Deck, pack)).status_code == 404


@pytest.mark.usefixtures("starter_packs")
def test_a_deck_prints_as_a_whole_game(client):
    client.force_login(curator("ada"))
    sheets = reverse("admin:packs_pack_print", args=[Pack.objects.get(slug="mansion").pk])
    assert client.get(f"{sheets}cards/").text.count('<li class="rack-') == 312
    assert client.get(f"{sheets}cards/?copies=2").text.count(">Amber</b>") == 2
    board = client.get(f"{sheets}board/").text
    assert (board.count('class="paper-step"'), board.count('class="token ')) == (12, 50)
    assert "{Suspect}" in board and "{suspect}" not in board
    story = client.get(f"{sheets}story/").text
    deck = read_draft(Pack.objects.get(slug="mansion")).deck
    assert "met his end" in story
    assert all(card.phrase in story for each in deck.categories for card in each.cards)
