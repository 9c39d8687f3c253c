"""A row's form does its slow work before the admin's transaction takes SQLite's write lock."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.urls import reverse
from PIL import ImageFile

from accounts.models import User
from cases.models import Ornament
from cases.services import add_scene
from packs.admin import list_url
from packs.curators import curator_group
from packs.models import Picture
from tests.support.photos import as_upload, photo
from tests.support.studio import submit


@pytest.fixture
def decodings(pack, monkeypatch):
    """For each time that pixels are read from now on, whether a transaction was open."""
    add_scene(pack, as_upload(photo(size=(400, 300))))
    seen, depth, load = [], len(connection.atomic_blocks), ImageFile.ImageFile.load

    def watched(image):
        seen.append(len(connection.atomic_blocks) > depth)
        return load(image)

    monkeypatch.setattr(ImageFile.ImageFile, "load", watched)
    return seen


@pytest.mark.parametrize(
    ("model", "field"), [("scene", "picture"), ("suspect", "figure"), ("ornament", "picture")]
)
def test_a_photo_is_processed_with_no_transaction_open(client, pack, decodings, model, field):
    row = getattr(pack, f"{model}_set").first()
    page, before = reverse(f"admin:cases_{model}_change", args=[row.pk]), getattr(row, field)
    whole = as_upload(photo(1, (600, 400))).read()

    assert (
        "not a whole"
        in submit(client, page, {field: SimpleUploadedFile("a.jpg", whole[:2000])}).text
    )
    submit(client, page, {field: SimpleUploadedFile("a.jpg", whole)})

    row.refresh_from_db()
    assert getattr(row, field) != before
    assert set(decodings) == {False}


def test_so_is_a_new_rows(client, pack, decodings):
    submit(client, list_url(Ornament, pack, "add"), {"name": "kite", "picture": as_upload(photo())})

    assert pack.ornament_set.filter(name="kite").exists()
    assert set(decodings) == {False}


def test_nothing_is_stored_for_someone_elses_row(client, pack):
    other = User.objects.create_user("mr-bo")
    other.groups.add(curator_group())
    client.force_login(other)
    page = reverse("admin:cases_ornament_change", args=[pack.ornament_set.first().pk])
    before = Picture.objects.count()

    client.post(page, {"name": "kite", "picture": as_upload(photo())})

    assert Picture.objects.count() == before
