"""Importing and exporting whole packs."""

import uuid
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from typing import IO, Literal, NamedTuple

import msgspec
from django.core import signing
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from packs import matching
from packs.checking import require_none
from packs.digests import digest_of
from packs.errors import PackError
from packs.exporting import write_zip
from packs.models import Pack, Release
from packs.pictures import cache_rasters, save_pictures
from packs.publishing import draft_of, has_unpublished_edits, with_free_slug
from packs.reading import Manifest, Parcel
from packs.registry import kind_of
from packs.releases import freeze, freeze_trial, load_release
from packs.selectors import editable_packs

HOLD_FOR = timedelta(days=1)
_HELD = "held import"


class Imported(NamedTuple):
    pack: Pack
    outcome: Literal["created", "updated", "unchanged"]
    draft_differs: bool = False  # The pack's draft was left with its own edits.


def import_pack(parcel: Parcel, *, owner: User | None = None) -> Imported:
    """Update this pack if the importer has it already, and otherwise add it.

    With no owner, any pack on the site counts, and a new one is public.
    """
    is_playable = _check(parcel)

    def store(slug: str) -> Imported:
        if present := _already_here(parcel, owner):
            return present
        same = [p for p in candidates_for(parcel, owner) if matching.is_same(p, parcel.manifest)]
        if same and is_playable:
            return _update(same[0], parcel, Release.Origin.IMPORTED, owner)
        return _create(slug, parcel, Release.Origin.IMPORTED if is_playable else None, owner)

    return with_free_slug(parcel.manifest.slug, store, as_given=True)


def import_into(pack: Pack, parcel: Parcel, *, author: User | None = None) -> Imported:
    """Add a release to the pack that the importer has chosen."""
    require_none(kind_of(parcel.manifest.game).find_faults(parcel.content))
    cache_rasters(parcel.pictures)
    return _update(pack, parcel, Release.Origin.IMPORTED, author)


def import_separately(parcel: Parcel, *, owner: User) -> Imported:
    """Leave every other pack alone. Importing the same again will find this one."""
    origin = Release.Origin.IMPORTED if _check(parcel) else None

    def store(slug: str) -> Imported:
        return _already_here(parcel, owner) or _create(slug, parcel, origin, owner)

    return with_free_slug(parcel.manifest.slug, store, as_given=True)


def import_copy(parcel: Parcel, *, owner: User) -> Imported:
    """A second pack beside the original, with an id of its own."""
    copy = replace(parcel, manifest=msgspec.structs.replace(parcel.manifest, id=uuid.uuid4()))
    origin = Release.Origin.IMPORTED if _check(copy) else None
    return with_free_slug(
        copy.manifest.slug, lambda slug: _create(slug, copy, origin, owner), as_given=True
    )


@transaction.atomic
def store_starter(parcel: Parcel) -> None:
    """The code names a starter by its slug, so it never takes another."""
    if pack := Pack.objects.filter(slug=parcel.manifest.slug).first():
        _update(pack, parcel, Release.Origin.STARTER, None)
    else:
        _create(parcel.manifest.slug, parcel, Release.Origin.STARTER, None)


def candidates_for(parcel: Parcel, owner: User | None) -> list[Pack]:
    packs = editable_packs(owner) if owner else Pack.objects.all()
    return matching.candidates(parcel.manifest, packs)


def pack_to_ask_about(parcel: Parcel, curator: User) -> Pack | None:
    """The pack that this one might replace, if only the curator can say whether it should."""
    if not _check(parcel) or _already_here(parcel, curator):
        return None
    pack = next(iter(candidates_for(parcel, curator)), None)
    is_plain = pack and pack.owner == curator and matching.is_beyond_doubt(pack, parcel.manifest)
    return None if is_plain else pack


@transaction.atomic
def hold(parcel: Parcel) -> str:
    """Keep a parcel while its importer is asked a question. `held` turns the token back into it."""
    save_pictures(parcel.pictures)
    digest = freeze_trial(parcel.manifest.game, parcel.content)
    return signing.dumps([msgspec.to_builtins(parcel.manifest), digest], salt=_HELD)


def held(token: str) -> Parcel:
    try:
        manifest, digest = signing.loads(token, salt=_HELD, max_age=HOLD_FOR)
        return Parcel(msgspec.convert(manifest, Manifest), load_release(digest).content, [])
    except (signing.BadSignature, IndexError) as error:
        raise PackError(_("That upload is no longer here. Choose the file again.")) from error


def export_pack(pack: Pack, file: Path | IO[bytes]) -> None:
    """Write the current release."""
    if pack.current is None:
        raise PackError(_("Publish this pack before you export it."))
    write_zip(pack, load_release(pack.current.digest), file)


def _check(parcel: Parcel) -> bool:
    """Refuse what cannot be stored or drawn, and say whether the rest can be played."""
    faults = list(kind_of(parcel.manifest.game).find_faults(parcel.content))
    require_none(fault for fault in faults if fault.malformed or not parcel.manifest.draft)
    cache_rasters(parcel.pictures)
    return all(fault.warning for fault in faults)


def _already_here(parcel: Parcel, owner: User | None) -> Imported | None:
    digest = digest_of(parcel.content)
    for pack in candidates_for(parcel, owner):
        if not matching.is_same(pack, parcel.manifest):
            continue
        is_the_draft = draft_of(pack).digest == digest
        is_current = pack.current is not None and pack.current.digest == digest
        if is_current or (is_the_draft and parcel.manifest.draft):
            return Imported(pack, "unchanged", draft_differs=not is_the_draft)
    return None


def _create(
    slug: str, parcel: Parcel, origin: Release.Origin | None, owner: User | None
) -> Imported:
    """With no origin, the pack has a draft and no release."""
    manifest = parcel.manifest
    pack = Pack.objects.create(
        slug=slug,
        uid=manifest.id,
        imported_slug=manifest.slug,
        imported_title=manifest.title,
        game=manifest.game,
        title=manifest.title,
        description=manifest.description,
        owner=owner,
        is_public=owner is None,
    )
    save_pictures(parcel.pictures)
    kind_of(pack.game).write_draft(pack, parcel.content)
    if origin:
        freeze(pack, parcel.content, origin, owner)
    return Imported(pack, "created")


@transaction.atomic
def _update(pack: Pack, parcel: Parcel, origin: Release.Origin, author: User | None) -> Imported:
    """Unpublished edits to the draft are kept."""
    pack, manifest = Pack.objects.select_for_update().get(pk=pack.pk), parcel.manifest
    before = pack.current
    save_pictures(parcel.pictures)
    if not has_unpublished_edits(pack):
        kind_of(pack.game).write_draft(pack, parcel.content)
    release = freeze(pack, parcel.content, origin, author)
    pack.uid = manifest.id or pack.uid
    pack.imported_slug, pack.imported_title = manifest.slug, manifest.title
    pack.save(update_fields=["uid", "imported_slug", "imported_title"])
    outcome: Literal["updated", "unchanged"] = "unchanged" if release == before else "updated"
    return Imported(pack, outcome, draft_differs=draft_of(pack).digest != release.digest)
