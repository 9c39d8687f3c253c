import sqlite3
import zipfile
from contextlib import closing
from datetime import timedelta

from django.utils import timezone

from operations.housekeeping import clean_up
from tests.support.api import ApiSeat
from tests.support.servers import macguffin


def test_a_backup_taken_mid_game_restores_the_game_and_its_pictures(launch, tmp_path):
    server, file = launch(), tmp_path / "backup.zip"
    host = ApiSeat.host(server.http, seconds=0)
    host.move("start")
    host.move("dial", shape="star", variant=1)
    macguffin(tmp_path, "backup", file)
    host.move("dial", shape="star", variant=2)
    assert "already running" in macguffin(tmp_path, "restore", file, succeeds=False)
    server.kill()

    cut_short = tmp_path / "cut-short.zip"
    cut_short.write_bytes(file.read_bytes()[:-100])
    assert "not a whole" in macguffin(tmp_path, "restore", cut_short, succeeds=False)

    # Restoring over a ruined database works, and keeps the ruins.
    for part in tmp_path.glob("macguffin.sqlite3*"):
        part.write_bytes(b"ruined" * 1000)
    macguffin(tmp_path, "restore", file)
    assert next(tmp_path.glob("damaged-*/macguffin.sqlite3")).read_bytes().startswith(b"ruined")
    with closing(sqlite3.connect(tmp_path / "macguffin.sqlite3")) as database:
        age = "SELECT julianday() - julianday(made_at) FROM operations_lastbackup"
        assert 0 <= database.execute(age).fetchone()[0] < 0.01
    server.start()
    assert host.view()["codex"]["star"] == 1
    assert server.http.get(host.view()["scene"]).is_success
    server.kill()

    macguffin(tmp_path, "migrate", "sessions", "zero")
    server.start()
    *_, automatic = sorted(tmp_path.glob("backups/*-before-migrating.zip"))
    with zipfile.ZipFile(automatic) as archive:
        saved = archive.extract("macguffin.sqlite3", tmp_path / "unpacked")
    with closing(sqlite3.connect(saved)) as database:
        apps = {app for (app,) in database.execute("SELECT app FROM django_migrations")}
    assert "packs" in apps and "sessions" not in apps


def test_nothing_is_restored_under_a_site_whose_games_are_in_redis(launch, tmp_path, redis_url):
    server, file = launch(REDIS_URL=redis_url), tmp_path / "backup.zip"
    macguffin(tmp_path, "backup", file)
    add_user = "from accounts.models import User; print(User.objects.create_user('bo').pk)"
    first_id = int(server.shell(add_user))
    for command in (["restore", file], ["export_database", tmp_path / "all.jsonl"]):
        refusal = macguffin(tmp_path, *command, succeeds=False, REDIS_URL=redis_url)
        assert "already running" in refusal
    server.kill()
    macguffin(tmp_path, "restore", file, REDIS_URL=redis_url)
    assert int(server.shell(add_user)) > first_id


def test_a_disk_with_no_room_for_a_safety_copy_is_not_taken_for_damage(tmp_path):
    file = tmp_path / "backup.zip"
    create = "from operations import schema; schema.create_if_new()"
    macguffin(tmp_path, "shell", "--no-imports", "--command", create)
    macguffin(tmp_path, "backup", file)
    with closing(sqlite3.connect(tmp_path / "macguffin.sqlite3")) as database:
        database.execute("CREATE TABLE later AS SELECT zeroblob(5000000)")
    before = (tmp_path / "macguffin.sqlite3").read_bytes()
    refusal = macguffin(tmp_path, "restore", file, succeeds=False, largest_file=3_000_000)
    assert "the disk is full" in refusal
    assert not list(tmp_path.glob("damaged-*"))
    assert (tmp_path / "macguffin.sqlite3").read_bytes() == before


def test_automatic_backups_expire_after_thirty_days_and_others_stay(db, settings, tmp_path):
    settings.HOME = settings.CACHE_DIR = tmp_path
    automatic = ["backups/2026-01-05-090000-1-before-migrating.zip", "damaged-x/macguffin.sqlite3"]
    files = [tmp_path / name for name in [*automatic, "backups/mine-before-summer.zip"]]
    for file in files:
        file.parent.mkdir(exist_ok=True)
        file.touch()
    clean_up(timezone.now() + timedelta(days=29))
    assert all(file.exists() for file in files)
    clean_up(timezone.now() + timedelta(days=31))
    assert [file.exists() for file in files] == [False, False, True]
