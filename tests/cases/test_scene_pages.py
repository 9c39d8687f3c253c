import json
import re
from operator import itemgetter

import msgspec
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from accounts.models import User
from cases.content import SHAPES
from cases.drafts import read_draft, read_spots
from cases.models import Scene
from cases.services import add_scene
from packs.admin import list_url
from packs.curators import curator_group
from packs.publishing import publish
from tests.support.photos import as_upload, photo
from tests.support.studio import fields_of, submit


@pytest.fixture
def scene(pack):
    return add_scene(pack, as_upload(photo(), "hall.jpg"))


def upload(client, pack, file):
    return client.post(reverse("admin:cases_scene_upload", args=[pack.pk]), {"picture": file})


def editor(scene):
    return reverse("admin:cases_scene_change", args=[scene.pk])


def trial(client, scene, spots, **fields):
    url = reverse("admin:cases_scene_trial", args=[scene.pack_id, scene.pk])
    return client.post(url, {"spots": json.dumps(spots), **fields})


def test_the_way_on_is_shown_whenever_there_is_a_scene(client, pack):
    def is_shown():
        page = client.get(list_url(Scene, pack)).text
        return "hidden" not in re.search(r"<a [^>]*>Next: check and publish", page)[0]

    assert not is_shown()
    upload(client, pack, as_upload(photo()))
    assert is_shown()


def test_uploaded_photos_can_be_published_untouched(client, pack):
    names = ["school_hall.jpg", "school-hall.jpg", "IMG_0042.jpg", "<b>李.jpg"]
    sizes = [(1200, 800), (600, 800), (640, 400), (500, 500)]

    cards = [
        upload(client, pack, as_upload(photo(size=size), name)).text
        for name, size in zip(names, sizes, strict=True)
    ]

    scenes = publish(pack).content["scenes"]
    assert [(s["slug"], s["name"], s["width"], s["height"]) for s in scenes] == [
        ("school-hall", "School hall", 1500, 1000),
        ("school-hall-2", "School hall", 750, 1000),
        ("room-3", "Room 3", 1600, 1000),
        ("b", "<b>李", 1000, 1000),
    ]
    assert "&lt;b&gt;李" in cards[-1]


def test_each_bad_file_gets_its_reason_and_adds_nothing(client, pack, scene):
    reasons = {
        "not a whole": SimpleUploadedFile("cut.jpg", as_upload(photo()).read()[:2000]),
        "at least 300": as_upload(photo(size=(400, 200))),
        "four times": as_upload(photo(size=(4000, 700))),
        "already the scene “Hall”": as_upload(photo()),
        "Choose a picture": "",
    }

    for reason, file in reasons.items():
        response = upload(client, pack, file)
        assert response.status_code == 400
        assert reason in response.json()["error"]
    assert pack.scene_set.count() == 1


def test_a_shaped_place_is_dealt_on_a_photo_and_no_stamps_are_proposed_beside_it(client, scene):
    def place(side):
        corners = [[100, 100], [100 + side, 100], [100 + side, 200], [100, 200]]
        face = {"shape": "star", "corners": corners, "ground": "#ffffff", "ink": "#000080"}
        return [{"x": 150, "y": 150, "size": 100, "face": face}]

    dealt = trial(client, scene, place(100), difficulty="easy").json()
    assert list(dealt["answer"]) == ["0"] and dealt["spotFaults"] == {}
    huge = trial(client, scene, place(1000), difficulty="easy").json()
    assert huge["answer"] == {} and "too large" in huge["spotFaults"]["0"]
    assert "shaped places" in trial(client, scene, place(100), propose="on").json()["error"]


def test_a_case_can_name_a_room(client, pack, scene):
    case = pack.casefile_set.get(slug="grand-opening")
    url = reverse("admin:cases_casefile_change", args=[case.pk])
    assert submit(client, url, {"rooms": [scene.pk]}).status_code == 302
    assert read_draft(pack).case["grand-opening"].rooms == ("hall",)


def test_another_curator_reaches_none_of_it(client, pack, scene):
    other = User.objects.create_user("mr-bo")
    other.groups.add(curator_group())
    client.force_login(other)

    assert upload(client, pack, as_upload(photo(1))).status_code == 404
    assert trial(client, scene, []).status_code == 404
    assert client.post(reverse("admin:cases_casefile_forecast", args=[pack.pk])).status_code == 404
    assert client.post(f"/admin/cases/suspect/?pack={pack.pk}").status_code == 404
    assert client.get(editor(scene)).status_code == 302


def test_a_trial_deals_unsaved_spots_and_names_their_faults(client, pack, scene):
    spots = json.loads(fields_of(client.get(editor(scene)))["spots"])[:10]
    spots[3]["size"] = 20
    levels = ["", "easy", "medium", "hard", "mastermind"]

    bare, *deals = [trial(client, scene, spots, difficulty=level).json() for level in levels]

    assert len({deal["picture"] for deal in [bare, *deals]}) == 5
    assert (len(bare["answer"]), len(deals[0]["answer"])) == (0, 5)
    assert list(deals[0]["spotFaults"]) == ["3"]
    assert deals[0]["faults"] == ["Hall needs at least 25 hiding spots, and has 10."]
    assert trial(client, scene, spots, propose=True).json()["spots"][:10] == spots
    assert scene.spots.count() == 36


def test_bad_spots_are_refused(client, scene):
    for spots in ["{", '[{"x": 1}]', '[{"x": 1, "y": 1, "size": 9999}]']:
        assert "could not be read" in submit(client, editor(scene), {"spots": spots}).text
    assert trial(client, scene, [{"x": 50, "y": 50, "size": 50}] * 201).status_code == 400
    assert scene.spots.count() == 36


def test_a_fixed_answer_is_published(client, pack, scene):
    marks = [
        {"x": 100 * number, "y": 100, "size": 30, "shape": shape, "variant": number}
        for number, shape in enumerate(SHAPES, 1)
    ]

    submit(client, editor(scene), {"spots": json.dumps(marks)})

    spots = publish(pack).content["scenes"][0]["spots"]
    assert [spot["variant"] for spot in spots] == [1, 2, 3, 4, 5]


def test_a_new_picture_keeps_the_spots_in_their_places(client, pack, scene):
    [before] = read_draft(pack).scenes

    submit(client, editor(scene), {"picture": as_upload(photo(1, (600, 800)))})

    [after] = read_draft(pack).scenes
    assert (after.width, after.height) == (750, 1000)
    assert [(s.x, s.y) for s in after.spots] == [(round(s.x / 2), s.y) for s in before.spots]


def test_spots_that_someone_else_moved_are_not_silently_replaced(client, scene):
    mine = fields_of(client.get(editor(scene))) | {"spots": '[{"x": 99, "y": 99, "size": 60}]'}
    scene.spots.update(tilt=9)

    refused = client.post(editor(scene), mine)

    assert "Someone else changed this" in refused.text
    assert scene.spots.count() == 36
    client.post(editor(scene), fields_of(refused))
    assert [spot.x for spot in scene.spots.all()] == [99]


def test_selected_scenes_are_deleted_once_confirmed(client, pack, scene):
    url = list_url(Scene, pack)
    selection = {"action": "delete_selected", "_selected_action": scene.pk}

    assert "Hall" in client.post(url, selection | {"index": 0}).text
    assert pack.scene_set.exists()
    client.post(url, selection | {"post": "yes"})

    assert not pack.scene_set.exists()
    assert client.get(list_url(Scene, pack, "add")).url == url


def test_generated_words_follow_a_spot_that_moves_and_a_curators_own_stay(client, pack):
    room = Image.new("RGB", (1600, 1000), "#c02020")
    room.paste("#2040c0", (800, 0, 1600, 1000))
    scene = add_scene(pack, as_upload(room))
    spots = msgspec.to_builtins(list(read_spots(scene)))
    assert (spots[0]["area"], spots[0]["place"]) == ("the top left", "on something red")
    spots[0] |= {"x": 1500, "y": 900}
    spots[1] |= {"x": 1400, "y": 900, "place": "on the cushion"}
    spots[2] |= {"place": "on something purple"}
    spots.append({"x": 1500, "y": 100, "size": 60})

    assert trial(client, scene, spots).json()["words"][0] == {
        "area": "the bottom right",
        "place": "on something blue",
    }
    submit(client, editor(scene), {"spots": json.dumps(spots)})

    assert [(spot.area, spot.place) for spot in itemgetter(0, 1, 2, -1)(read_spots(scene))] == [
        ("the bottom right", "on something blue"),
        ("the bottom right", "on the cushion"),
        ("the top left", "on something purple"),
        ("the top right", "on something blue"),
    ]
    submit(client, editor(scene), {"picture": as_upload(Image.new("RGB", (800, 500), "green"))})
    assert {spot.place for spot in read_spots(scene)} == {"on something green", "on the cushion"}
