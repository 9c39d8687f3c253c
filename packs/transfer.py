"""Importing and exporting whole packs."""

import zipfile
from dataclasses import replace
from pathlib import Path
from typing import IO

import msgspec
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from packs.checking import require_none
from packs.errors import PackError
from packs.models import Pack, Picture, Release
from packs.pictures import cache_rasters, save_pictures
from packs.publishing import free_pack_slug, has_unpublished_edits
from packs.reading import FORMAT, Manifest, Parcel
from packs.registry import kind_of
from packs.releases import digest_of, edition_of, freeze, rename_pictures
from packs.selectors import editable_packs


def import_pack(parcel: Parcel, *, owner: User | None = None) -> Release:
    """Store a parcel once its content is sound and every picture has proved drawable."""
    require_none(kind_of(parcel.manifest.game).find_faults(parcel.content))
    cache_rasters(parcel.pictures)
    return store_parcel(parcel, Release.Origin.IMPORTED, owner)


@transaction.atomic
def store_parcel(parcel: Parcel, origin: Release.Origin, owner: User | None = None) -> Release:
    """Add the parcel as its pack's current release. Unpublished edits to the draft are kept."""
    manifest, kind = parcel.manifest, kind_of(parcel.manifest.game)
    pack, is_new = Pack.objects.select_for_update().get_or_create(
        slug=manifest.slug,
        defaults={
            "game": manifest.game,
            "title": manifest.title,
            "description": manifest.description,
            "owner": owner,
            "is_public": owner is None,
        },
    )
    if pack.game != manifest.game:
        raise PackError(_("The pack “%(slug)s” is for another game.") % {"slug": pack.slug})
    if owner and not editable_packs(owner).contains(pack):
        raise PackError(_("The pack “%(slug)s” is someone else's.") % {"slug": pack.slug})
    if pack.current and pack.current.digest == digest_of(parcel.content):
        return pack.current
    save_pictures(parcel.pictures)
    if is_new or not has_unpublished_edits(pack):
        kind.write_draft(pack, parcel.content)
    return freeze(pack, parcel.content, origin, owner)


def import_for(curator: User, parcel: Parcel, *, as_copy: bool) -> Release:
    """Update the curator's own pack of this name, or else give them a new private one."""
    slug = parcel.manifest.slug
    others = Pack.objects.all() if as_copy else Pack.objects.exclude(pk__in=editable_packs(curator))
    if others.filter(slug=slug).exists():
        manifest = msgspec.structs.replace(parcel.manifest, slug=free_pack_slug(slug))
        parcel = replace(parcel, manifest=manifest)
    return import_pack(parcel, owner=curator)


def export_pack(pack: Pack, file: Path | IO[bytes], release: Release | None = None) -> None:
    """Write a release, by default the current one, as one zip. Equal packs give equal bytes."""
    if (release := release or pack.current) is None:
        raise PackError(_("Publish this pack before you export it."))
    names: set[str] = set()

    def file_for(name: str) -> str:
        names.add(name)
        return f"pictures/{name}"

    content = msgspec.to_builtins(edition_of(release.digest).content)
    sections = rename_pictures(content, kind_of(pack.game).picture_fields, file_for)
    manifest = Manifest(FORMAT, pack.game, pack.slug, pack.title, pack.description)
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
