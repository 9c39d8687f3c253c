"""A room whose symbols are its own objects: played, and then edited."""

from playwright.sync_api import expect

from tests.journeys.test_curating import drag, spots_on
from tests.support import museum_pages as museum
from tests.support.browsers import LAPTOP, assert_accessible, code_of, press
from tests.support.servers import eventually

PUBLISH_TOYS = """
from django.test import Client
from accounts.models import User
from packs.curators import curator_group
from packs.models import Pack
from packs.publishing import clone, publish
curator = User.objects.create_user("mr-geppetto")
curator.groups.add(curator_group())
pack = clone(Pack.objects.get(slug="museum"), curator, "Toys", with_scenes=True)
pack.scene_set.exclude(slug="toy-gallery").delete()
publish(pack)
client = Client()
client.force_login(curator)
print(client.cookies["sessionid"].value, pack.scene_set.get().pk)
"""


def play(page, server):
    page.goto(f"{server.url}/museum/cases/?pack=toys")
    page.get_by_role("button", name="The Case of the Grand Opening").click()
    museum.start(page)
    room = page.locator(".room")
    expect(room).to_have_js_property("naturalWidth", 1600)
    page.locator(".viewport").press("+")
    expect(room).to_have_js_property("naturalWidth", 3200)

    museum.crack_scene(server, page)
    expect(page.locator(".step-out.right")).to_have_count(4)
    expect(page.locator(".step-out.wrong > g")).to_have_css("transform", "matrix(1, 0, 0, 1, 0, 0)")
    museum.take_clue(page, "red")
    expect(room).to_have_js_property("naturalWidth", 1600)
    state = server.state(code_of(page))
    museum.arrest(page, state.deal.culprits[0].slug)
    return state.reveal.hidden[-1].spot


def add_a_place(page):
    count = len(spots_on(page))
    press(page, "Add a spot")
    before = spots_on(page)[count]["face"]["corners"]
    drag(page, ".chosen [data-corner='2']", 20, 30)
    page.keyboard.press("1")
    page.keyboard.press("ArrowLeft")
    after = spots_on(page)[count]["face"]["corners"]
    assert after[0] == [before[0][0] - 2, before[0][1]] and after[1] == before[1]
    assert after[2][0] > before[2][0] + 20 and after[2][1] > before[2][1] + 30

    page.get_by_label("Pattern colour").fill("#eeeeee")
    expect(page.locator("#findings")).to_contain_text("colours are too alike")
    page.get_by_label("Pattern colour").fill("#003366")
    expect(page.locator("#findings")).to_contain_text("Ready to play")
    expect(page.locator(".spot .answer:not(:empty)")).to_have_count(5)
    return spots_on(page)[count]["face"]


def test_play_a_room_then_see_its_record_and_add_a_place(server, open_page):
    session, scene = server.shell(PUBLISH_TOYS).split()
    page = open_page(server.url, {**LAPTOP, "device_scale_factor": 2})
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": server.url}])
    missed = play(page, server)

    editor = f"{server.url}/admin/cases/scene/{scene}/change/"
    eventually(lambda: page.goto(editor) and page.locator("#record").count())
    expect(page.locator("#record")).to_contain_text("searched once")
    expect(page.locator("#record li")).to_contain_text("Missed in 1 of 1")
    page.click("#record li a")
    expect(page.locator("#chosen")).to_have_value(str(missed))

    face = add_a_place(page)
    assert_accessible(page)
    page.get_by_role("button", name="Save the scene").first.click()
    page.wait_for_url(lambda url: "/change/" not in url)
    page.goto(editor)
    assert spots_on(page)[-1]["face"] == {**face, "drawn": False}
