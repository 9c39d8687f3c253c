"""Writes a pack as one zip. Equal packs give equal bytes."""

import zipfile
from pathlib import Path
from typing import IO

import msgspec

from packs.digests import plain_data
from packs.models import Pack, Picture
from packs.reading import Manifest
from packs.registry import kind_of
from packs.releases import LoadedRelease, rename_pictures


def write_zip(pack: Pack, loaded: LoadedRelease, file: Path | IO[bytes]) -> None:
    names: set[str] = set()

    def file_for(name: str) -> str:
        names.add(name)
        return f"pictures/{name}"

    kind = kind_of(pack.game)
    sections = rename_pictures(plain_data(loaded.content), kind.picture_fields, file_for)
    version = kind.format_of(loaded.content)
    is_draft = not pack.releases.filter(digest=loaded.digest).exists()
    manifest = Manifest(
        version, pack.game, pack.slug, pack.title, pack.description, id=pack.uid, draft=is_draft
    )
    with zipfile.ZipFile(file, "w") as archive:
        for name, section in {"pack": manifest, **sections}.items():
            _add(archive, f"{name}.json", msgspec.json.format(msgspec.json.encode(section)))
        for picture in Picture.objects.filter(name__in=names).order_by("name").iterator(20):
            _add(archive, f"pictures/{picture.name}", bytes(picture.data))


def _add(archive: zipfile.ZipFile, name: str, data: bytes) -> None:
    member = zipfile.ZipInfo(name)  # Undated.
    member.external_attr = 0o644 << 16
    is_text = name.endswith((".json", ".svg"))
    archive.writestr(member, data, zipfile.ZIP_DEFLATED if is_text else zipfile.ZIP_STORED)
