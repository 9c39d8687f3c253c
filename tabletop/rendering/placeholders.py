"""Templates are given placeholders for people's names, which are filled in as HTML is sent.

Names are most of what differs between tables, so this lets tables share their renders.
"""

import hashlib
import re
from functools import lru_cache, reduce
from itertools import repeat, starmap
from operator import or_

from markupsafe import escape

from tabletop.rendering.filters import initial

Names = tuple[tuple[int, tuple[str, ...]], ...]  # Each seat's people.

_START, _END = "\ufdd0", "\ufdd1"  # Unicode sets these aside for a program's own use.
_PLACEHOLDER = re.compile(rf"{_START}((\d{{1,9}})(?:\.\w+)*){_END}".encode())
MARK = b"\xff"  # Around each placeholder once it is encoded. No UTF-8 has this byte.


def name_of(seat: int | None, person: int | None = None) -> str:
    """Of everyone who shares the seat, or of one of them. If they have gone, it comes out blank."""
    if seat is None:
        return ""
    return f"{_START}{seat}{_END}" if person is None else f"{_START}{seat}.{person}{_END}"


def initial_of(placeholder: str) -> str:
    return placeholder.replace(_END, f".initial{_END}")


def digest_of(seat: int) -> bytes:
    """A placeholder whose value changes with any of the seat's names."""
    return b"%b%d.digest%b" % (MARK, seat, MARK)


def encode(html: str) -> tuple[bytes, bytes]:
    """What `fill` takes, and `digest_of` each seat that it names."""
    parts = _PLACEHOLDER.split(_one_line(html))
    seats = dict.fromkeys(map(int, parts[2::3]))
    del parts[2::3]
    return MARK.join(parts), b"".join(map(digest_of, seats))


def fill(html: bytes, names: Names) -> bytes:
    parts = html.split(MARK)
    parts[1::2] = map(_values(names).get, parts[1::2], repeat(b""))
    return b"".join(parts)


@lru_cache(maxsize=2048)
def _values(names: Names) -> dict[bytes, bytes]:
    return reduce(or_, starmap(_values_of, names), {})


@lru_cache(maxsize=4096)
def _values_of(seat: int, people: tuple[str, ...]) -> dict[bytes, bytes]:
    texts = {f"{seat}.{person}": name for person, name in enumerate(people)}
    texts[str(seat)] = name = " & ".join(people)
    texts |= {f"{key}.initial": initial(text) for key, text in texts.items()}
    texts[f"{seat}.digest"] = hashlib.blake2b(_one_line(name), digest_size=4).hexdigest()
    return {key.encode(): _one_line(escape(text)) for key, text in texts.items()}


def _one_line(html: str) -> bytes:
    """As a server-sent event needs. A curator's text may have line breaks."""
    return html.encode(errors="replace").replace(b"\r", b" ").replace(b"\n", b" ").strip()
