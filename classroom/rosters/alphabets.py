"""Text that is not Unicode does not say which letters it means, and a few names cannot show it.

The same bytes spell "Søren" in Denmark and "Sřren" in Czechia, so somebody has to choose.
"""

import re
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

ALPHABETS = {
    "windows-1252": _("Western European"),
    "windows-1250": _("Central European"),
    "windows-1257": _("Baltic"),
    "windows-1254": _("Turkish"),
    "windows-1251": _("Cyrillic"),
    "windows-1253": _("Greek"),
}
WORDS_COMPARED = 500
WORDS_SHOWN = 3


class Spelling(NamedTuple):
    encoding: str
    alphabet: StrOrPromise
    sample: str


def spellings_of(data: bytes) -> list[Spelling]:
    """Each different way to read it, with the words that best tell them apart."""
    encodings: dict[str, str] = {}
    for encoding in ALPHABETS:
        if "\ufffd" not in (text := data.decode(encoding, "replace")):
            encodings.setdefault(text, encoding)

    def readings(word: bytes) -> int:
        return len({word.decode(encoding) for encoding in encodings.values()})

    words = dict.fromkeys(re.findall(rb"[A-Za-z\x80-\xff]{1,30}", data))
    accented = [word for word in words if not word.isascii()][:WORDS_COMPARED]
    sample = b", ".join(sorted(accented, key=readings, reverse=True)[:WORDS_SHOWN])
    return [Spelling(each, ALPHABETS[each], sample.decode(each)) for each in encodings.values()]
