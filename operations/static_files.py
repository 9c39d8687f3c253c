"""Collects, hashes and compresses static files, but only when one has changed."""

import hashlib
from collections.abc import Iterator
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from servestatic.storage import CompressedManifestStaticFilesStorage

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
CSS_URL = r"""(?P<matched>url\(["']?(?P<url>.*?)["']?\))"""
# It starts at the quote and looks back, which is far quicker through a large library.
JS_IMPORT = r'(?P<matched>"(?:(?<=from ")|(?<=import[ (]"))(?P<url>\.[\w./-]+\.js)")'


class HashedStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """A name changes with the file and with all that it imports, so browsers keep it for good."""

    # Django's own also follow source maps, which are not collected.
    patterns = (("*.css", [CSS_URL]), ("*.js", [(JS_IMPORT, '"%(url)s"')]))
    max_post_process_passes = 20  # One for each step in the longest chain of imports.

    def stored_name(self, name: str) -> str:
        """A file that has not been collected keeps its name, and so cannot break a whole page."""
        return str(self.hashed_files.get(name, name))

    def compress_files(self, paths: set[str]) -> Iterator[tuple[str, str]]:
        """Pages ask only for hashed names."""
        yield from super().compress_files(paths & set(self.hashed_files.values()))


def collect_static_files() -> None:
    marker = Path(settings.STATIC_ROOT).with_suffix(".stamp")
    fingerprint = _fingerprint()
    if marker.exists() and marker.read_text() == fingerprint:
        return
    call_command("collectstatic", interactive=False, clear=True, ignore=UNUSED, verbosity=0)
    marker.write_text(fingerprint)


def _fingerprint() -> str:
    digest = hashlib.sha256(Path(__file__).read_bytes())  # It decides what is made of them.
    for finder in finders.get_finders():
        for name, storage in sorted(finder.list(UNUSED), key=lambda found: found[0]):
            digest.update(f"{name}:{Path(storage.path(name)).stat().st_mtime_ns}".encode())
    return digest.hexdigest()
