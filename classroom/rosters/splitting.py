"""Telling the given name from the family name, where one cell holds both."""

import re

from classroom.names import Name

_LIST_MARK = re.compile(r"^(\d+[.):]?\s+|\d+[.)]|[-*•–]\s+)")
_ASIDE = re.compile(r"\s*(\([^()]*\)|\[[^][]*\]|<[^<>]*@[^<>]*>|\S+@\S+)$")
PARTICLES = frozenset(
    ["al", "bin", "da", "de", "del", "della", "di", "dos", "du", "el", "la", "le", "van", "von"]
)


def bare(text: str) -> str:
    """A name without the "1." before it, or the "(Guest)" or address after it."""
    return _ASIDE.sub("", _LIST_MARK.sub("", text))


def splits(text: str, *, family_first: bool | None = None) -> list[Name]:
    """Every way that it could be meant, the likeliest first."""
    if "," in text:
        before, after = (part.strip(" ,") for part in text.split(",", 1))
        if before and after:
            return [Name(before, after) if family_first is False else Name(after, before)]
    words = text.replace(",", " ").split()
    # French lists put the family name in capitals, at either end.
    capitals = [word for word in words if word.isupper() and len(word.strip(".")) > 1]
    if 0 < len(capitals) < len(words) and max(map(len, capitals)) > 2:
        return [Name(" ".join(word for word in words if word not in capitals), " ".join(capitals))]
    if len(words) < 2:
        return [Name(" ".join(words))]
    halves = [(" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(1, len(words))]
    if family_first:
        return [Name(given, family) for family, given in reversed(halves)]
    # A "van" or "de" begins the family name. Without one, the shortest given name comes first:
    # that may shorten "Mary Ann", but it never puts half of "García López" on a table.
    particles = (at for at, word in enumerate(words[1:-1]) if word.lower() in PARTICLES)
    if (at := next(particles, None)) is not None:
        halves.insert(0, halves.pop(at))
    return [Name(given, family) for given, family in halves]
