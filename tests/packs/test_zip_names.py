"""Zips as other systems' own tools make them."""

import io
import json
import unicodedata
import zipfile

import pytest
from PIL import Image

from packs.reading import read_zip

PATH = "cards/café.png"


class Unflagged(zipfile.ZipInfo):
    """A member whose name is written in `encoding`, without the flag that says UTF-8."""

    encoding = "utf-8"

    def _encodeFilenameFlags(self):  # noqa: N802
        return self.filename.encode(self.encoding), self.flag_bits


class FromExplorer(Unflagged):
    encoding = "cp437"


def from_finder(name):
    return Unflagged(unicodedata.normalize("NFD", name))


def from_powershell(name):
    return name.replace("/", "\\")


@pytest.mark.parametrize("folder", ["", "Zoë/"])
@pytest.mark.parametrize("member", [from_finder, from_powershell, Unflagged, FromExplorer])
@pytest.mark.parametrize("path", [PATH, from_powershell(PATH), unicodedata.normalize("NFD", PATH)])
def test_every_file_is_found(path, member, folder):
    Image.new("RGB", (4, 4), "red").save(picture := io.BytesIO(), "PNG")
    cards = [{"slug": slug, "name": slug, "picture": path} for slug in "abc"]
    categories = [{"slug": slug, "name": slug, "cards": cards} for slug in "xyz"]
    files = {
        "pack.json": json.dumps({"format": 1, "game": "mansion", "slug": "a", "title": "A"}),
        "deck.json": json.dumps({"story": "{x} {y} {z}", "categories": categories}),
        PATH: picture.getvalue(),
    }
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(member(f"__MACOSX/{folder}._pack.json"), b"\0\5\26\7")
        for name, data in files.items():
            archive.writestr(member(folder + name), data)
    assert [each.data for each in read_zip(file).pictures] == [picture.getvalue()]
