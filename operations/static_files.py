"""Collects and compresses static files, but only when one has changed."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command

UNUSED = [
    "*.map",
    "*-4.js",
    "*-4.min.js",
    "*Italic*",
    "redoc",
    "*es-bundle*",
    "swagger-ui.js",
    "rest_framework",
]


def collect_static_files() -> None:
    stamp = Path(settings.STATIC_ROOT).with_suffix(".stamp")
    fingerprint = _fingerprint()
    if stamp.exists() and stamp.read_text() == fingerprint:
        return
    call_command("collectstatic", interactive=False, clear=True, ignore=UNUSED, verbosity=0)
    stamp.write_text(fingerprint)


def _fingerprint() -> str:
    digest = hashlib.sha256()
    for finder in finders.get_finders():
        for name, storage in sorted(finder.list(UNUSED), key=lambda found: found[0]):
            digest.update(f"{name}:{Path(storage.path(name)).stat().st_mtime_ns}".encode())
    return digest.hexdigest()
