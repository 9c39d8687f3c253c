"""A pack's releases: listing, comparing, restoring and exporting them."""

import tempfile

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from packs import comparing, publishing
from packs.admin.pages import curator_of, render_page, workbench_url
from packs.errors import PackError
from packs.exporting import write_zip
from packs.models import Pack
from packs.registry import kind_of
from packs.releases import LoadedRelease, load_release
from packs.selectors import history_of

DRAFT = "draft"
PAGE_LENGTH = 100


@require_safe
def releases(request: HttpRequest, pack: Pack) -> HttpResponse:
    page = Paginator(history_of(pack), PAGE_LENGTH).get_page(request.GET.get("page"))
    return render_page(request, pack, "admin/packs/releases.html", _("Releases"), {"page": page})


@require_safe
def compare(request: HttpRequest, pack: Pack) -> HttpResponse:
    """Any two of the draft and the releases; by default the draft against the newest."""
    digests = {str(n): digest for n, digest in pack.releases.values_list("number", "digest")}
    old, new = request.GET.get("old", next(iter(digests), DRAFT)), request.GET.get("new", DRAFT)
    if not {old, new} <= {DRAFT, *digests}:
        raise Http404
    before, after = (
        load_release(digests[version]) if version in digests else publishing.draft_of(pack)
        for version in (old, new)
    )
    context = {
        "versions": [(DRAFT, _("The draft")), *((n, _("Release %s") % n) for n in digests)],
        "old": old,
        "new": new,
        "page": _changes(request, pack, before, after),
    }
    return render_page(request, pack, "admin/packs/compare.html", _("Compare"), context)


def restore(request: HttpRequest, pack: Pack, number: int) -> HttpResponse:
    release = get_object_or_404(history_of(pack), number=number)
    if request.method == "POST":
        try:
            publishing.restore(
                pack,
                release,
                curator_of(request),
                draft_too="draft_too" in request.POST,
                seen=request.POST.get("seen", ""),
            )
        except PackError as error:
            messages.error(request, _("Nothing was restored. %s") % error)
            return redirect(request.path)
        messages.success(request, _("Release %d is back. New games use it.") % number)
        return redirect(workbench_url(pack))
    draft = publishing.draft_of(pack)
    context = {
        "release": release,
        "digest": draft.digest,
        "has_edits": not pack.releases.filter(digest=draft.digest).exists(),
        "page": _changes(request, pack, draft, load_release(release.digest)),
    }
    title = _("Restore release %d") % number
    return render_page(request, pack, "admin/packs/restore.html", title, context)


@require_safe
def export(request: HttpRequest, pack: Pack, number: int) -> FileResponse:
    release = get_object_or_404(history_of(pack), number=number)
    return _download(pack, load_release(release.digest), f"{pack.slug}-{number}.zip")


@require_safe
def export_draft(request: HttpRequest, pack: Pack) -> FileResponse:
    draft = publishing.draft_of(pack)
    version = pack.releases.filter(digest=draft.digest).values_list("number", flat=True).first()
    return _download(pack, draft, f"{pack.slug}-{version or DRAFT}.zip")


def _download(pack: Pack, loaded: LoadedRelease, filename: str) -> FileResponse:
    file = tempfile.TemporaryFile()  # noqa: SIM115 - the response closes it.
    write_zip(pack, loaded, file)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=filename)


def _changes(request: HttpRequest, pack: Pack, old: LoadedRelease, new: LoadedRelease) -> object:
    changes = comparing.compare(kind_of(pack.game), old.content, new.content)
    return Paginator(changes, PAGE_LENGTH).get_page(request.GET.get("page"))
