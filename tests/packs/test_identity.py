"""Which pack an import lands on, and what a draft's export brings back."""

import io
import re
import uuid

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from accounts.models import User
from packs import publishing
from packs.models import Pack
from packs.releases import load_release
from tests.support.studio import edited


@pytest.fixture
def variant(files, zipped):
    """The standing pack's zip, with another first case and these changes to its manifest."""

    def variant(case, **manifest):
        changed = edited(files, "cases.json", lambda cases: cases[0].update(title=case))
        return zipped(edited(changed, "pack.json", lambda fields: fields.update(manifest)))

    return variant


@pytest.fixture
def command(tmp_path):
    def command(file, *options):
        (path := tmp_path / "pack.zip").write_bytes(file.getvalue())
        call_command("import_pack", path, *options, stdout=(said := io.StringIO()))
        return said.getvalue()

    return command


def first_case(pack):
    """Its title as played, and in the draft."""
    pack = Pack.objects.get(pk=pack.pk)
    return load_release(pack.current.digest).content.cases[0].title, pack.casefile_set.first().title


def download(curator, page):
    link = re.search(r'href="([^"]+)">Export it first', page.text)[1]
    return b"".join(curator.get(link).streaming_content)


def upload(curator, data):
    return curator.send("import", file=SimpleUploadedFile("pack.zip", data))


def test_a_pack_that_only_shares_a_slug_is_a_new_one_and_is_known_next_time(pack, variant, command):
    before = first_case(pack)

    assert "belongs to “Hilltop School”" in command(variant("Дело", title="Музей"))
    assert "Nothing changed" in command(variant("Дело", title="Музей"))
    Pack.objects.filter(slug="hilltop-2").update(title="Renamed here")
    assert "hilltop-2 is at release 2" in command(variant("Другое дело", title="Музей"))

    assert first_case(pack) == before and Pack.objects.count() == 2


def test_an_id_outweighs_a_title(pack, variant, command):
    Pack.objects.update(uid=(ours := uuid.uuid4()))

    command(variant("Theirs", id=str(uuid.uuid4())))
    command(variant("Ours", id=str(ours), title="Renamed there"))
    command(variant("A template's child", id=str(ours), slug="another"))

    played = {each.slug: first_case(each)[0] for each in Pack.objects.all()}
    assert played == {"hilltop": "Ours", "hilltop-2": "Theirs", "another": "A template's child"}


def test_the_command_can_be_told_which_pack_is_meant(pack, variant, command):
    command(variant("Second", title="A new name"), "--into", "hilltop")

    assert first_case(pack) == ("Second", "Second")
    with pytest.raises(CommandError, match="no museum pack “nonesuch”"):
        command(variant("Third"), "--into", "nonesuch")


def test_an_administrator_is_asked_before_a_curators_pack_is_replaced(rival, pack, variant, hidden):
    User.objects.filter(pk=rival.user.pk).update(is_superuser=True)
    before = first_case(pack)

    question = rival.send("import", file=variant("Дело", title="Музей"))
    assert "Hilltop School" in question.text and "olive" in question.text
    assert Pack.objects.count() == 1

    for _ in range(2):
        rival.send("import", held=hidden(question, "held"))
    assert "Nothing changed" in rival.send("import", file=variant("Дело", title="Музей")).text
    assert first_case(rival.user.packs.get()) == ("Дело", "Дело")
    assert first_case(pack) == before


def test_an_update_says_that_it_left_the_draft_alone(owner, pack, variant, hidden, command):
    pack.casefile_set.update(title="Mine")

    question = owner.send("import", file=variant("Second"))
    answer = owner.send("import", held=hidden(question, "held"), into=pack.pk)

    assert "release 2" in answer.text and "draft has edits of its own" in answer.text
    assert first_case(pack) == ("Second", "Mine")
    assert "draft has edits of its own" in command(variant("Third"))


def test_an_answer_cannot_name_someone_elses_pack(owner, rival, pack, variant, hidden):
    held = hidden(owner.send("import", file=variant("Second")), "held")

    assert rival.send("import", held=held, into=pack.pk).status_code == 404
    assert "Choose the file again" in owner.send("import", held=held[:-1], into=pack.pk).text
    assert pack.releases.count() == 1


def test_a_curators_own_export_updates_their_pack_unasked(owner, pack):
    mine = publishing.clone(pack, owner.user, "博物館")
    publishing.publish(mine)
    first = download(owner, owner.open("delete", mine.pk))
    mine.casefile_set.update(title="Second")
    publishing.publish(mine)

    assert "release 3" in upload(owner, first).text


def test_importing_one_zip_twice_beside_a_strangers_pack_gives_one_pack(rival, pack, files, zipped):
    for _ in range(2):
        rival.send("import", file=zipped(files))

    assert rival.user.packs.count() == 1


def test_the_export_before_a_deletion_has_the_unpublished_edits(owner, pack):
    pack.casefile_set.update(title="Never published")
    file = download(owner, owner.open("delete", pack.pk))
    assert "Nothing changed" in upload(owner, file).text
    owner.send("delete", pack.pk, post="yes")

    upload(owner, file)

    assert Pack.objects.get().casefile_set.first().title == "Never published"


def test_an_unfinished_draft_comes_back_as_a_draft(owner, pack):
    unfinished = publishing.clone(pack, owner.user, "No rooms yet", with_scenes=False)
    draft = publishing.draft_of(unfinished).content
    file = download(owner, owner.open("delete", unfinished.pk))
    owner.send("delete", unfinished.pk, post="yes")

    assert "unfinished" in upload(owner, file).text
    upload(owner, file)

    back = Pack.objects.get(title="No rooms yet")
    assert back.current is None and publishing.draft_of(back).content == draft


@pytest.mark.parametrize(
    ("section", "edit"),
    [
        ("cases.json", lambda cases: cases[0].update(free_clues=["nonesuch"])),
        ("suspects.json", lambda suspects: suspects[0].update(traits=["a", "b", "c", "d"])),
        ("symbols.json", lambda symbols: symbols.append(symbols[0])),
        ("clues.json", lambda clues: clues.append(clues[0])),
    ],
)
def test_a_draft_that_contradicts_itself_is_refused(rival, files, zipped, section, edit):
    draft = edited(files, "pack.json", lambda manifest: manifest.update(draft=True))

    answer = rival.send("import", file=zipped(edited(draft, section, edit)))

    assert answer.context["form"].errors and not rival.user.packs.exists()


def test_a_copy_that_loses_the_race_for_a_slug_takes_the_next(owner, pack, monkeypatch):
    stale, fresh = iter(["hilltop"]), publishing.free_pack_slug
    monkeypatch.setattr(publishing, "free_pack_slug", lambda name: next(stale, "") or fresh(name))

    assert publishing.clone(pack, owner.user, "Hilltop").slug == "hilltop-2"


def test_packs_from_before_ids_are_known_by_where_they_came_from(transactional_db):
    def migrate(targets):
        MigrationExecutor(connection).migrate(targets)

    before = [("packs", "0001_initial")]
    migrate(before)
    old = MigrationExecutor(connection).loader.project_state(before).apps
    for origin in ("starter", "imported", "published"):
        pack = old.get_model("packs.Pack").objects.create(slug=origin, title="T", game="museum")
        pack.releases.create(number=1, origin=origin, game="museum", content={}, digest=origin)
    old.get_model("packs.Pack").objects.create(slug="copy", title="T", game="museum")

    migrate(MigrationExecutor(connection).loader.graph.leaf_nodes())

    assert {p.slug: (bool(p.uid), p.imported_title) for p in Pack.objects.all()} == {
        "starter": (False, "T"),
        "imported": (False, "T"),
        "published": (True, ""),
        "copy": (True, ""),
    }
    assert Pack.objects.get(slug="copy").copied_from.digest == "starter"
