"""A draft's life: cloned from another pack, tried, published, and put back as it was."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from packs import checking
from packs.errors import PackError
from packs.models import Pack, Release
from packs.registry import kind_of
from packs.releases import Edition, digest_of, edition_of, freeze, freeze_trial
from packs.selectors import editable_packs
from packs.slugs import free_slug


def draft_of(pack: Pack) -> Edition:
    content = kind_of(pack.game).read_draft(pack)
    return Edition(digest_of(content), content)


def has_unpublished_edits(pack: Pack) -> bool:
    return not pack.releases.filter(digest=draft_of(pack).digest).exists()


def free_pack_slug(title: str) -> str:
    return free_slug(title, Pack.objects.values_list("slug", flat=True), "pack")


def lock(pack: Pack) -> None:
    """Make other saves to this pack wait until the transaction ends."""
    Pack.objects.select_for_update().get(pk=pack.pk)


@transaction.atomic
def clone(source: Pack, owner: User, title: str, *, with_scenes: bool = True) -> Pack:
    """A private, unpublished copy: of the draft for those who edit it, else of the release."""
    kind = kind_of(source.game)
    if source.current is None or editable_packs(owner).contains(source):
        content = kind.read_draft(source)
    else:
        content = edition_of(source.current.digest).content
    if kind.without_scenes and not with_scenes:
        content = kind.without_scenes(content)
    slug = free_pack_slug(title)
    pack = Pack.objects.create(slug=slug, game=source.game, title=title, owner=owner)
    kind.write_draft(pack, content)
    return pack


def freeze_for_trial(pack: Pack) -> str:
    """The digest of the draft, made playable. Its pictures need not pass their checks yet."""
    draft = draft_of(pack)
    checking.require_none(checking.trial_faults(kind_of(pack.game), draft))
    return freeze_trial(pack.game, draft.content)


def publish(pack: Pack, author: User | None = None, note: str = "", seen: str = "") -> Release:
    """Freeze the draft. `seen` is the digest of the draft that the author was looking at."""
    draft = _draft_as_seen(pack, seen)
    checking.require_none(checking.all_faults(kind_of(pack.game), draft))
    return freeze(pack, draft.content, Release.Origin.PUBLISHED, author, note)


@transaction.atomic
def restore(
    pack: Pack, release: Release, author: User | None = None, *, draft_too: bool, seen: str = ""
) -> Release:
    """Bring an earlier release back as the newest, so that history is only ever added to."""
    content = edition_of(release.digest).content
    note = _("As release %(number)d") % {"number": release.number}
    restored = freeze(pack, content, Release.Origin.RESTORED, author, note)
    if draft_too:
        _draft_as_seen(pack, seen)
        kind_of(pack.game).write_draft(pack, content)
    return restored


def _draft_as_seen(pack: Pack, seen: str) -> Edition:
    draft = draft_of(pack)
    if seen and seen != draft.digest:
        raise PackError(_("The draft has changed since you opened this page. Look it over again."))
    return draft
