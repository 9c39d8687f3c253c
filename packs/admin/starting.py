"""The two ways to get a pack: copy one, or import one."""

from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _

from packs import publishing, transfer
from packs.admin.forms import CloneForm, ImportForm
from packs.admin.pages import curator_of, render_page, workbench_url
from packs.errors import PackError
from packs.reading import read_zip
from packs.selectors import visible_packs

adds_packs = permission_required("packs.add_pack", raise_exception=True)


@adds_packs
def new_pack(request: HttpRequest) -> HttpResponse:
    curator = curator_of(request)
    sources = visible_packs(curator).order_by("pk")
    first = request.GET.get("source") or next((pack.pk for pack in sources), None)
    is_own = any(str(pack.pk) == first and pack.owner_id == curator.pk for pack in sources)
    initial = {"source": first, "keep_scenes": is_own}
    form = CloneForm(sources, request.POST or None, initial=initial)
    if form.is_valid():
        answers = form.cleaned_data
        pack = publishing.clone(
            answers["source"], curator, answers["title"], with_scenes=answers["keep_scenes"]
        )
        messages.success(request, _("The pack is yours. Nobody sees it until you publish."))
        return redirect(workbench_url(pack))
    context = {"form": form, "sources": sources, "chosen": str(form["source"].value())}
    return render_page(request, None, "admin/packs/new.html", _("Start a pack"), context)


@adds_packs
def import_zip(request: HttpRequest) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        started = timezone.now()
        try:
            parcel = read_zip(form.cleaned_data["file"])
            release = transfer.import_for(
                curator_of(request), parcel, as_copy=form.cleaned_data["as_copy"]
            )
        except PackError as error:
            form.add_error("file", str(error))
        else:
            if release.created_at < started:
                messages.info(request, _("You already have exactly this pack. Nothing changed."))
            else:
                messages.success(request, _("Imported as release %d.") % release.number)
            return redirect("admin:packs_pack_workbench", release.pack_id)
    return render_page(request, None, "admin/packs/import.html", _("Import a pack"), {"form": form})
