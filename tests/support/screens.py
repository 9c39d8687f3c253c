"""What a seat's screen says, rendered in this process."""

import re
import time
from html import unescape

from django.utils.html import strip_tags

from packs.releases import LoadedRelease, load_release
from tabletop.live import loop, tables
from tabletop.rendering.renderer import Renderer
from tabletop.rendering.snapshots import Snapshot


def words_at(table, content, number, now):
    loaded = LoadedRelease(table.spec.release, content)
    html = Renderer("en").render(Snapshot(table, loaded, now), table.seat(number)).decode()
    stamped = re.sub(r'<span [^>]*data-stamp="(\w+)">', r"[\1] ", html)
    return " ".join(unescape(strip_tags(stamped)).split())


def words_for(seat):
    """For a seat that was taken through the API."""
    table = loop.run(tables.read(seat.code))
    return words_at(table, load_release(table.spec.release).content, seat.number, time.time())
