"""What a seat's screen says, painted in this process."""

import re
import time
from html import unescape

from django.utils.html import strip_tags

from packs.releases import Edition, edition_of
from tabletop.live import loop, tables
from tabletop.screens.painting import Painter


def words_at(table, content, number, now):
    edition = Edition(table.fixture.release, content)
    html = Painter().paint(table, edition, table.seat(number), now).decode()
    stamped = re.sub(r'<span [^>]*data-stamp="(\w+)">', r"[\1] ", html)
    return " ".join(unescape(strip_tags(stamped)).split())


def words_for(seat):
    """For a seat that was taken through the API."""
    table = loop.run(tables.read(seat.code))
    return words_at(table, edition_of(table.fixture.release).content, seat.number, time.time())
