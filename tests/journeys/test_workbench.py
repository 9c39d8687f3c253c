"""A curator's way round the workbench, and what comes out of the printer."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browsers import PHONE, assert_accessible, follow, press

SIGN_IN = """
from django.test import Client
from accounts.models import User
from packs.curators import curator_group
user = User.objects.create_user("wanda")
user.groups.add(curator_group())
client = Client()
client.force_login(user)
print(client.cookies["sessionid"].value)
"""
# Importing draws every room, which takes a second for each.
KEEP_ONE_SCENE = """
from cases.models import Scene
Scene.objects.filter(pack__owner__username="wanda").exclude(slug="toy-gallery").delete()
"""
# Each tile's place on its side, and each barcode's bars as seen with that edge at the bottom of a
# culprit or the top of a clue.
MEASURE = """side => [...side.querySelectorAll(".piece")].map(piece => {
  const page = side.getBoundingClientRect(), box = piece.getBoundingClientRect();
  const edges = [...piece.querySelectorAll(".edge")].map(edge => {
    const bars = edge.querySelector("path"), { x, width } = bars.getBBox();
    const upright = new DOMMatrix(getComputedStyle(edge).transform).inverse()
      .translate(-box.x - box.width / 2, -box.y - box.height / 2)
      .multiply(DOMMatrix.fromMatrix(bars.getScreenCTM()));
    const [from, to] = [{ x, y: 0 }, { x: x + width, y: 1 }].map(p => upright.transformPoint(p));
    const reach = Math.max(-from.y, to.y) - box.height / 2;
    return { bars: bars.getAttribute("d"), span: [from.x, to.x, reach] };
  });
  return { left: box.left - page.left, right: page.right - box.right, top: box.top - page.top,
           name: piece.querySelector("h2")?.textContent, edges };
})"""


def test_copy_publish_export_import_and_print(server, open_page, museum):
    page = open_page(server.url)
    session = {"name": "sessionid", "value": server.shell(SIGN_IN), "url": server.url}
    page.context.add_cookies([session])
    page.goto(f"{server.url}/admin/")
    assert_accessible(page)
    follow(page, "Start a pack")
    page.get_by_label("Name your pack").fill("Wanda’s <Wing>")
    page.get_by_label("Keep the scenes").check()
    press(page, "Make my pack")
    expect(page.get_by_text("Ready to play")).to_be_visible()
    server.shell(KEEP_ONE_SCENE)
    page.reload()
    with page.expect_popup() as trial:
        press(page, "Play the draft")
    expect(trial.value.get_by_role("button", name="Start")).to_be_visible()
    trial.value.close()
    press(page, "Publish")
    expect(page.get_by_text("Release 1 is published")).to_be_visible()
    page.set_viewport_size(PHONE["viewport"])
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    with page.expect_download() as download:
        follow(page, "Export")
    follow(page, "Studio")
    follow(page, "Import a pack")
    page.get_by_label("The pack's zip file").set_input_files(download.value.path())
    press(page, "Import")
    expect(page.get_by_text("You already have exactly this pack")).to_be_visible()

    follow(page, "Print")
    follow(page, "Clue and culprit tiles")
    expect(page.get_by_role("button", name="Print")).to_be_enabled()
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == 10  # The shorter paper.
    page.set_viewport_size({"width": 794, "height": 1123})
    page.emulate_media(media="print")
    assert_tiles_fit(museum, [side.evaluate(MEASURE) for side in page.locator(".side").all()])

    page.emulate_media(media="screen")
    page.set_viewport_size(PHONE["viewport"])
    page.goto(f"{server.url}/admin/")
    edit_a_deck(page)


def edit_a_deck(page):
    follow(page, "Copy Mischief at the Mansion")
    page.get_by_label("Name your pack").fill("Wanda’s Pranks")
    press(page, "Make my pack")
    follow(page, "Prankster")
    rack = page.locator("#rack1")
    rack.get_by_label("Category").fill("Teacher")
    rack.get_by_label("Name").nth(1).fill("Mr Okafor")
    page.evaluate("dispatchEvent(new Event('pageshow'))")  # As when the last picture comes late.
    rack.get_by_role("button", name="Move earlier").first.click()
    expect(page.get_by_label("The story", exact=True)).to_have_value(re.compile("when {Teacher}"))
    expect(page.locator("#told")).to_contain_text("when Mr Okafor, hopping with excitement")
    expect(page.get_by_role("button", name="Save")).to_be_in_viewport()
    press(page, "Save")
    expect(page.get_by_text("Saved to the draft.")).to_be_in_viewport()
    follow(page, "Back to the pack")
    expect(page.get_by_text("Mr Okafor, Biscuit, Mango")).to_be_visible()
    expect(page.get_by_text("Ready to play")).to_be_visible()


def assert_tiles_fit(museum, sides):
    """Behind each culprit's barcodes is the suspect whose clues line up with them."""
    fronts = [tile for side in sides[::2] for tile in side]
    clues = {tile["name"]: tile["edges"][0] for tile in fronts if len(tile["edges"]) == 1}
    suspects = {suspect.name: suspect for suspect in museum.suspects}
    for front, back in zip(sides[::2], sides[1::2], strict=True):
        for tile in (tile for tile in front if len(tile["edges"]) == 4):
            place = pytest.approx((tile["left"], tile["top"]), abs=1)
            [behind] = [other for other in back if (other["right"], other["top"]) == place]
            for trait, edge in zip(suspects.pop(behind["name"]).traits, tile["edges"], strict=True):
                clue = clues[museum.clue[trait].name]
                assert edge["bars"] == clue["bars"]
                assert edge["span"] == pytest.approx([*clue["span"][:2], 0], abs=1)
    assert not suspects
