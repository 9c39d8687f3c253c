"""The embedded installation as one zip. Pictures are in the database, so they come too."""

import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from contextlib import ExitStack, closing, suppress
from datetime import datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection, connections
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from operations import sequences
from operations.data_folder import put_in_place, sync
from operations.models import LastBackup

DATABASE, LIVE, SECRET_KEY = "macguffin.sqlite3", "live.sqlite3", "secret-key"
KEPT_AUTOMATIC = 5
# So that a deleted pupil does not stay on the disk for years.
KEEP_AUTOMATIC_FOR = timedelta(days=30)


class BackupError(Exception):
    pass


def back_up(file: Path) -> None:
    """Safe while games are being played."""
    database, live = _databases().values()
    if not database.exists():
        raise BackupError(f"There is nothing to back up in {settings.HOME}.")
    if file.resolve().parent == settings.HOME and not file.name.endswith(".zip"):
        raise BackupError("That would overwrite the data. Give a name that ends in .zip.")
    with tempfile.TemporaryDirectory(dir=file.parent) as folder, ExitStack() as stack:
        # Games move between the two databases, so both are read as of one instant.
        with closing(sqlite3.connect(database, timeout=20)) as gate:
            gate.execute("BEGIN IMMEDIATE")
            snapshots = {DATABASE: _snapshot(database, stack), LIVE: _snapshot(live, stack)}
        draft = Path(folder, "backup.zip")
        draft.touch(mode=0o600)
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(SECRET_KEY, settings.SECRET_KEY)
            for name, snapshot in snapshots.items():
                with closing(sqlite3.connect(Path(folder, name))) as copy:
                    snapshot.backup(copy)
                archive.write(Path(folder, name), name)
        put_in_place(draft, file)


def record_backup(now: datetime) -> None:
    """For monitoring. Automatic backups do not count, since they share the data's disk."""
    LastBackup.objects.update_or_create(pk=1, defaults={"made_at": now})


def record_restored_backup(file: Path) -> None:
    """A backup is recorded after it is made, so it holds no record of itself."""
    if file.resolve().parent == Path(settings.HOME, "backups").resolve():
        return
    with zipfile.ZipFile(file) as archive:
        local_time = archive.getinfo(DATABASE).date_time
    with suppress(DatabaseError):  # Its upgrade may be still to come.
        record_backup(datetime(*local_time).astimezone())


def back_up_automatically(reason: str) -> Path:
    folder = Path(settings.HOME, "backups")
    folder.mkdir(exist_ok=True)
    file = folder / f"{timezone.now():%Y-%m-%d-%H%M%S-%f}-before-{reason}.zip"
    back_up(file)
    for old in sorted(folder.glob(f"*-before-{reason}.zip"))[:-KEPT_AUTOMATIC]:
        old.unlink()
    return file


def expire_automatic_backups(now: datetime) -> None:
    home, before = Path(settings.HOME), (now - KEEP_AUTOMATIC_FOR).timestamp()
    for path in [*home.glob("backups/[0-9]*-before-*.zip"), *home.glob("damaged-*")]:
        with suppress(FileNotFoundError):  # Another process has just done the same.
            if path.stat().st_mtime < before:
                remove = shutil.rmtree if path.is_dir() else Path.unlink
                remove(path)


def restore(file: Path) -> Path | None:
    """Replace the installation, and return the backup made of what was there."""
    targets = _databases()
    with tempfile.TemporaryDirectory(dir=settings.HOME) as folder:
        _unpack(file, Path(folder))
        previous = _set_aside(targets) if targets[DATABASE].exists() else None
        last_ids = {}
        if targets[DATABASE].exists():
            with suppress(DatabaseError):  # Damage that copying did not notice.
                last_ids = sequences.last_ids()
        connections.close_all()
        for name, target in {**targets, SECRET_KEY: Path(settings.HOME, SECRET_KEY)}.items():
            for leftover in ("-wal", "-shm"):
                Path(f"{target}{leftover}").unlink(missing_ok=True)
            Path(folder, name).chmod(0o600)
            shutil.move(Path(folder, name), target)
    # Tables in Redis are not replaced, and may name accounts that are newer than the backup.
    sequences.continue_after(last_ids)
    connections.close_all()
    return previous


def _databases() -> dict[str, Path]:
    if connection.vendor != "sqlite":
        raise BackupError("This installation uses PostgreSQL. Use pg_dump and pg_restore.")
    return {DATABASE: Path(connection.settings_dict["NAME"]), LIVE: Path(settings.LIVE_DATABASE)}


def _snapshot(path: Path, stack: ExitStack) -> sqlite3.Connection:
    reader = stack.enter_context(closing(sqlite3.connect(path)))
    reader.execute("BEGIN")
    reader.execute("SELECT count(*) FROM sqlite_master").fetchone()
    return reader


def _set_aside(targets: dict[str, Path]) -> Path:
    try:
        return back_up_automatically("restore")
    except sqlite3.DatabaseError as error:
        if not _is_damage(error):
            raise
        # A damaged database is the usual reason to restore. Keep its bytes all the same.
        folder = Path(tempfile.mkdtemp(prefix="damaged-", dir=settings.HOME))
        for target in targets.values():
            for part in target.parent.glob(f"{target.name}*"):
                shutil.move(part, folder)
        return folder


def _is_damage(error: sqlite3.Error) -> bool:
    """As against a fault of the machine's, such as a full disk. SQLITE_ERROR is a missing table."""
    damage = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
    return error.sqlite_errorcode & 0xFF in damage


def _unpack(file: Path, folder: Path) -> None:
    try:
        with zipfile.ZipFile(file) as archive:
            archive.extractall(folder, [DATABASE, LIVE, SECRET_KEY])
        for name in (DATABASE, LIVE, SECRET_KEY):
            sync(folder / name)
        with closing(sqlite3.connect(folder / DATABASE)) as database:
            applied = set(database.execute("SELECT app, name FROM django_migrations"))
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, sqlite3.DatabaseError) as error:
        if isinstance(error, sqlite3.Error) and not _is_damage(error):
            raise
        raise BackupError(f"{file} is not a whole MacGuffin backup.") from error
    if applied - MigrationLoader(None).disk_migrations.keys():
        raise BackupError("This backup is from a newer MacGuffin. Upgrade, then restore it.")
