"""Works out whether a pack that is being imported is one that the site already has.

A slug does not settle it: every title without Latin letters makes the slug "pack".
"""

from django.db.models import Q, QuerySet

from packs.models import Pack
from packs.reading import Manifest


def candidates(manifest: Manifest, packs: QuerySet[Pack]) -> list[Pack]:
    """Those of the packs that this one might be a version of, the likeliest first."""
    alike = Q(slug=manifest.slug) | Q(imported_slug=manifest.slug)
    if manifest.id:
        alike = Q(uid=manifest.id) | (alike & Q(uid=None))
    found = packs.filter(alike, game=manifest.game).order_by("pk")
    return sorted(found, key=lambda it: (not is_same(it, manifest), not _has_title(it, manifest)))


def is_same(pack: Pack, manifest: Manifest) -> bool:
    """The slug must agree, and so must the id, or the title if either has no id."""
    if manifest.slug not in (pack.slug, pack.imported_slug):
        return False
    return pack.uid == manifest.id if pack.uid and manifest.id else _has_title(pack, manifest)


def is_beyond_doubt(pack: Pack, manifest: Manifest) -> bool:
    has_id = pack.uid is not None and pack.uid == manifest.id
    return has_id and is_same(pack, manifest) and _has_title(pack, manifest)


def _has_title(pack: Pack, manifest: Manifest) -> bool:
    return manifest.title in (pack.title, pack.imported_title)
