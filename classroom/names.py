"""Pupils' names, and what tables call them."""

import unicodedata
from collections.abc import Iterable, Iterator
from itertools import count
from typing import NamedTuple

from tabletop.supervision import MAX_NAME as MAX_TABLE_NAME

MAX_NAME = 60
# Unicode gives these no accent to take off.
_PLAIN_LETTERS = str.maketrans({"æ": "ae", "đ": "d", "\u0131": "i", "ł": "l", "ø": "o", "œ": "oe"})


class Name(NamedTuple):
    given: str
    family: str = ""

    @property
    def key(self) -> str:
        """Equal for one name, however it was capitalised or split."""
        return fold(f"{self.given} {self.family}".strip())


def fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text).replace("’", "'").casefold()


def without_accents(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold()).translate(_PLAIN_LETTERS)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def table_names(given_names: Iterable[str], taken: Iterable[str]) -> Iterator[str]:
    """Given names alone, numbered where they clash: even an initial is part of a family name."""
    used = set(map(fold, taken))
    for given in given_names:
        name, numbers = given[:MAX_TABLE_NAME].strip(), count(2)
        while fold(name) in used:
            suffix = f" {next(numbers)}"
            name = given[: MAX_TABLE_NAME - len(suffix)].strip() + suffix
        used.add(fold(name))
        yield name
