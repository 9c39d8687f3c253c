"""A small museum pack with a standing owner, a rival curator and an administrator."""

import io
import re
import zipfile

import pytest
from django.test import Client
from django.urls import reverse

from accounts.models import User
from packs.curators import curator_group
from packs.transfer import export_pack, import_pack
from tests.support.pack_files import small_pack


@pytest.fixture(scope="session")
def pack_files():
    return small_pack("museum", "hilltop", "Hilltop School", "Our own corridors.")


class Curator(Client):
    """A signed-in member of the Curator group."""

    def __init__(self, username):
        super().__init__()
        self.user = User.objects.create_user(username)
        self.user.groups.add(curator_group())
        self.force_login(self.user)

    def open(self, page, /, *args, **query):
        return self.get(reverse(f"admin:packs_pack_{page}", args=args), query)

    def send(self, page, *args, **fields):
        return self.post(reverse(f"admin:packs_pack_{page}", args=args), fields, follow=True)


@pytest.fixture
def owner(db):
    return Curator("olive")


@pytest.fixture
def rival(db):
    return Curator("rex")


@pytest.fixture
def pack(owner, pack_files):
    return import_pack(pack_files, owner=owner.user).pack


@pytest.fixture
def hidden():
    """Reads a hidden field's value from a page."""
    return lambda page, name: re.search(rf'name="{name}" value="(.*?)"', page.text)[1]


@pytest.fixture
def files(pack):
    """The pack's export, as a dictionary of its files."""
    export_pack(pack, exported := io.BytesIO())
    with zipfile.ZipFile(exported) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture
def zipped():
    def zipped(files, compression=zipfile.ZIP_STORED):
        with zipfile.ZipFile(file := io.BytesIO(), "w", compression) as archive:
            for name, data in files.items():
                archive.writestr(name, data)
        file.name = "pack.zip"
        file.seek(0)
        return file

    return zipped
