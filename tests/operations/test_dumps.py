"""Moving a site with `export_database` and `import_database`."""

import json
import sqlite3
import time
from contextlib import closing

import pytest
from django.core.management import call_command

from operations import dumps, housekeeping
from tabletop.live import loop, tables, upkeep
from tabletop.models import GameRecord, TableRecord
from tests.support.api import ApiSeat
from tests.support.servers import macguffin

USERS = "from accounts.models import User; "
THEN = "2026-09-01T09:00:00Z"
# As they were written before dumps had a header.
HEADERLESS = [
    {
        "model": "auth.group",
        "pk": 4,
        "fields": {"name": "Curator", "permissions": [["add_casefile", "cases", "casefile"]]},
    },
    {"model": "accounts.user", "pk": 1, "fields": {"username": "zoë", "groups": [["Curator"]]}},
    {
        "model": "accounts.result",
        "pk": 1,
        "fields": {
            "user": ["zoë"],
            "game_id": "1" * 32,
            "seat": 0,
            "ranked": True,
            "accommodated": False,
            "seconds": 9,
            "finished_at": THEN,
        },
    },
    {
        "model": "classroom.teacher",
        "pk": 1,
        "fields": {"user": ["zoë"], "is_approved": True, "created_at": THEN},
    },
    {
        "model": "classroom.schoolclass",
        "pk": 1,
        "fields": {"name": "Owls", "owner": ["zoë"], "created_at": THEN},
    },
]


def shell(home, source, **settings):
    return macguffin(home, "shell", "--no-imports", "--command", source, **settings).strip()


@pytest.fixture
def timed_out(live, client, monkeypatch):
    """A table whose game has run out of time, with nobody looking. It has no last chance."""
    host = ApiSeat.host(client, case="signed-confession", seconds=5)
    host.move("start")
    before = time.time
    monkeypatch.setattr(time, "time", lambda: before() + 8)
    return host.code


def test_a_game_that_has_timed_out_is_exported_as_a_finished_game(timed_out, tmp_path):
    call_command("export_database", file := tmp_path / "all.jsonl")
    _, *rows = map(json.loads, file.read_text().splitlines())
    games = [row["fields"]["code"] for row in rows if row["model"] == "tabletop.gamerecord"]
    assert games == [timed_out]


def test_a_game_that_was_evicted_unarchived_is_archived_and_evicted_again(timed_out):
    loop.run(upkeep.evict(loop.run(tables.read(timed_out))))
    housekeeping.archive_evicted_games()
    assert GameRecord.objects.get().code == timed_out
    assert TableRecord.objects.get().snapshot and not loop.run(tables.store().load(timed_out))


def test_a_deleted_accounts_id_is_not_reused_after_moving_either_way(tmp_path, postgres_url):
    add_and_delete = f"{USERS}u = User.objects.create_user('bo'); print(u.pk); u.delete()"
    there, back = tmp_path / "there.jsonl", tmp_path / "back.jsonl"
    macguffin(tmp_path, "prepare")
    assert shell(tmp_path, add_and_delete) == "1"
    macguffin(tmp_path, "export_database", there)
    macguffin(tmp_path, "import_database", there, DATABASE_URL=postgres_url)
    assert shell(tmp_path, add_and_delete, DATABASE_URL=postgres_url) == "2"
    macguffin(tmp_path, "export_database", back, DATABASE_URL=postgres_url)
    macguffin(tmp_path / "laptop", "import_database", back)
    assert shell(tmp_path / "laptop", add_and_delete) == "3"


def test_a_table_that_a_migration_rebuilds_keeps_its_count(tmp_path):
    macguffin(tmp_path, "migrate", "auth", "0008")
    with closing(sqlite3.connect(tmp_path / "macguffin.sqlite3")) as database:
        database.execute("INSERT INTO auth_group VALUES (70, 'x')")
        database.executescript("DELETE FROM auth_group WHERE id = 70")
        macguffin(tmp_path, "migrate", "auth")  # It lengthens a group's name.
        assert database.execute("INSERT INTO auth_group (name) VALUES ('y')").lastrowid > 70


def test_a_dump_with_no_header_is_migrated_and_leaves_a_gap_in_its_ids(tmp_path, postgres_url):
    file, server = tmp_path / "all.jsonl", {"DATABASE_URL": postgres_url}
    whole = "".join(f"{json.dumps(row)}\n" for row in HEADERLESS)
    file.write_text(whole[:-20])
    refusal = macguffin(tmp_path, "import_database", file, succeeds=False, **server)
    assert "Nothing was imported: the file is damaged." in refusal
    file.write_text(whole)
    macguffin(tmp_path, "import_database", file, **server)
    facts = (
        "zoe = User.objects.get(); from classroom.models import SchoolClass; "
        "print(zoe.has_perm('cases.add_casefile'), SchoolClass.objects.get(owner=zoe).name, "
        "User.objects.create_user('bo').pk)"
    )
    assert shell(tmp_path, USERS + facts, **server) == f"True Owls {dumps.SKIPPED_IDS + 2}"
    assert "in use" in macguffin(tmp_path, "import_database", file, succeeds=False, **server)
