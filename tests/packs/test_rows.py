"""What every game's editors get from `PackRowAdmin`, shown on the museum's ornaments."""

import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from cases.models import CaseFile, Ornament
from packs import publishing
from packs.admin import list_url
from packs.pictures import open_picture


def upload():
    Image.new("RGB", (50, 40)).save(file := io.BytesIO(), "PNG")
    return SimpleUploadedFile("kite.png", file.getvalue())


@pytest.fixture
def page(pack):
    return f"/admin/cases/ornament/{pack.ornament_set.get(slug='acorn').pk}/change/"


def test_a_failed_form_keeps_its_upload(owner, pack, hidden):
    add = list_url(Ornament, pack, "add")
    failed = owner.post(add, {"slug": "kite", "name": "", "picture": upload()})
    kept = {"picture-kept": hidden(failed, "picture-kept")}
    failed = owner.post(add, {"slug": "kite", "name": "", **kept})
    kept = {"picture-kept": hidden(failed, "picture-kept")}
    saved = owner.post(add, {"slug": "kite", "name": "kite", **kept})
    assert saved.url == list_url(Ornament, pack)
    assert open_picture(pack.ornament_set.get(name="kite").picture).size == (50, 40)


def test_a_bad_upload_or_a_made_up_name_leaves_the_picture(owner, pack, page, hidden):
    before = pack.ornament_set.get(slug="acorn").picture
    fields = {"slug": "acorn", "name": "nut", "checksum": hidden(owner.get(page), "checksum")}
    bad = SimpleUploadedFile("a.png", b"Not a picture")
    assert "not a whole" in owner.post(page, {**fields, "picture": bad}).text
    owner.post(page, {**fields, "picture-kept": "made-up.webp"})
    assert pack.ornament_set.get(name="nut").picture == before


def test_the_second_of_two_curators_is_told_before_overwriting(
    owner, admin_client, pack, page, hidden
):
    fields = {"slug": "acorn", "checksum": hidden(owner.get(page), "checksum")}
    admin_client.post(page, {**fields, "name": "first"})
    refused = owner.post(page, {**fields, "name": "second"})
    assert "Someone else changed this" in refused.text and 'value="second"' in refused.text
    assert pack.ornament_set.get(slug="acorn").name == "first"
    owner.post(page, {**fields, "name": "second", "checksum": hidden(refused, "checksum")})
    assert pack.ornament_set.get(slug="acorn").name == "second"


def test_rows_and_choices_stay_inside_their_pack(owner, pack, page, hidden):
    other = publishing.clone(pack, owner.user, "Another")
    form = owner.get(list_url(CaseFile, pack, "add")).context["adminform"].form
    assert set(form.fields["free_clues"].queryset) == set(pack.clue_set.all())
    checksum = hidden(owner.get(page), "checksum")
    owner.post(page, {"slug": "nut", "name": "nut", "pack": other.pk, "checksum": checksum})
    assert Ornament.objects.get(name="nut").pack == pack


def test_a_list_without_a_pack_asks_for_one(owner, pack):
    assert f'href="?pack={pack.pk}"' in owner.get("/admin/cases/ornament/").text
    assert owner.get("/admin/cases/ornament/?pack=nonesuch").status_code == 404
