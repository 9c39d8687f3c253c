"""The admin and the studio."""

import io
import re
from functools import partial

import msgspec
from django.contrib import admin
from django.contrib.auth.models import Group
from django.contrib.contenttypes.models import ContentType
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from benchmarks.seeding import starter
from benchmarks.visiting import (
    BULK_MS,
    STUDIO_MS,
    Guide,
)
from cases.content import COLOURS
from packs import links
from packs.models import Pack
from packs.pictures import open_picture
from packs.registry import kind_of

STATUSES = {
    "admin:classroom_schoolclass_add": 403,
    "admin:cases_scene_add": 302,
    "admin:privacy_policy_changelist": 302,
    **{
        f"admin:privacy_{model}_{page}": 403
        for model in ("auditentry", "policy", "pupilaccount")
        for page in ("add", "delete")
        if (model, page) != ("pupilaccount", "delete")
    },
}


def administration(site):
    boss = Guide(site.admin, id=site.player.pk, app_label="accounts")
    yield boss.get("admin:index admin:app_list admin:jsi18n admin:auth_user_password_change")
    yield boss.get("pupils_address status")
    yield boss.get("metrics", status=404)  # It has no token here. `status` takes the same readings.
    yield boss.get("network_switch", status=404)  # Only `play` has one.
    yield boss.get("admin:password_change admin:password_change_done")
    yield boss.get("admin:login", status=302)
    yield boss.post("admin:logout", status=200)
    wanted = {"app_label": "classroom", "model_name": "teacher", "field_name": "user", "term": "9"}
    yield boss.get("admin:autocomplete", data=wanted)
    yield boss.get("admin:accounts_user_changelist", "searched", data={"q": "player-1"})
    kind = ContentType.objects.get_for_model(site.old_class)
    target = {"content_type_id": kind.pk, "object_id": site.old_class.pk}
    yield boss.get("admin:view_on_site", known=target, status=302)

    deck, unit = Pack.objects.get(slug="mansion"), Pack.objects.get(slug="reasoning")
    rows = [site.player, site.pack, site.old_class, site.teacher.teacher, Group.objects.first()]
    chosen = {type(row): row for row in rows}
    for model in admin.site._registry:
        pack = {"cases": site.pack, "mansion": deck, "curriculum": unit}.get(model._meta.app_label)
        candidates = model.objects.filter(pack=pack) if pack else model.objects
        row = chosen.get(model) or candidates.last()
        more = {"budget": STUDIO_MS} if pack or model is Pack else {}
        get = partial(boss.get, known={"object_id": row.pk}, **more)
        stem = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        query = {"pack": pack.pk} if pack else None
        yield get(f"{stem}_change {stem}_history")
        yield get(f"{stem}_changelist", data=query, status=STATUSES.get(f"{stem}_changelist", 200))
        yield get(f"{stem}_add", data=query, status=STATUSES.get(f"{stem}_add", 200))
        yield get(f"{stem}_delete", status=STATUSES.get(f"{stem}_delete", 200))


def translating(site):
    """The starter museum, which has five whole translations."""

    def upload():
        return {"file": SimpleUploadedFile("es.po", po_file.read_bytes())}

    po_file = kind_of("museum").starters[0] / "translations/es.po"
    curator = Guide(site.admin, pack_id=Pack.objects.get(slug="museum").pk, language="es")
    yield curator.get("admin:packs_pack_workbench", "with translations", budget=STUDIO_MS)
    yield curator.get("admin:packs_pack_translations admin:packs_pack_translate", budget=STUDIO_MS)
    yield curator.post("admin:packs_pack_remove_translation", budget=STUDIO_MS)
    yield curator.get("admin:packs_pack_download_po", budget=BULK_MS)
    yield curator.post("admin:packs_pack_upload_po", upload, budget=BULK_MS)


def studio(site):
    def of_pack(names):
        return " ".join(f"admin:packs_pack_{name}" for name in names.split())

    def upload():
        return {"picture": SimpleUploadedFile("IMG.jpg", photo.getvalue())}

    scene = starter("museum").scenes[0]
    known = {"pack_id": site.pack.pk, "number": 1, "scene_id": site.pack.scene_set.first().pk}
    curator = Guide(site.admin, **known)
    get, post = partial(curator.get, budget=STUDIO_MS), partial(curator.post, budget=STUDIO_MS)
    yield get(of_pack("workbench checks releases compare restore import curators print signed_in"))
    yield get("admin:packs_pack_checks", "after an edit", before=cache.clear)
    for sheet in kind_of("museum").sheets:
        yield get("admin:packs_pack_sheet", sheet.slug, {"slug": sheet.slug})
        if sheet.draw:
            page = curator.client.get(
                reverse("admin:packs_pack_sheet", args=[site.pack.pk, sheet.slug]),
                headers={"Accept-Encoding": ""},
            )
            key = re.search(r"/([^/]+)\.jpg", page.text)[1]
            yield get("admin:packs_pack_drawing", sheet.slug, {"slug": sheet.slug, "key": key})
    yield get("admin:cases_symbol_check admin:packs_pack_link")
    yield from translating(site)
    yield post("admin:cases_wording_examples", status=200)
    yield post("admin:packs_pack_link")
    links.make_link(site.pack)
    key = Pack.objects.get(pk=site.pack.pk).link_key
    yield Guide(None).get("games:pack_page", known={"key": key})
    suspect = site.pack.suspect_set.first()
    traits = {colour: getattr(suspect, colour).pk for colour in COLOURS} | {"suspect": suspect.pk}
    yield post("admin:cases_suspect_portrait", traits, status=200)
    yield post(of_pack("play publish"))
    yield get(of_pack("export export_draft"), budget=BULK_MS)
    rules = {"difficulty": "hard", "seconds": 540, "culprits": 4, "line_up": 0, "time_penalty": 0}
    yield post("admin:cases_casefile_forecast", rules, status=200)
    deal = {"spots": msgspec.json.encode(scene.spots).decode(), "difficulty": "hard"}
    yield post("admin:cases_scene_trial", deal, status=200)

    room = open_picture(scene.picture).convert("RGB").resize((4032, 3024))
    grainy = Image.blend(room, Image.effect_noise(room.size, 40).convert("RGB"), 0.15)
    grainy.save(photo := io.BytesIO(), "JPEG", quality=92)
    spare = {"pack_id": Pack.objects.get(slug="museum").pk}
    note = "of 12 megapixels"
    yield post("admin:cases_scene_upload", upload, note, known=spare, status=201, budget=BULK_MS)
