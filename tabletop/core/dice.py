"""Randomness that replays alike on every Python, and that cannot be run backwards."""

import hashlib
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


class Dice:
    def __init__(self, *seed: object) -> None:
        self._seed = ":".join(map(str, seed))
        self._rolls = 0

    def token(self) -> str:
        self._rolls += 1
        return hashlib.blake2b(f"{self._seed}/{self._rolls}".encode(), digest_size=12).hexdigest()

    def below(self, limit: int) -> int:
        return int(self.token(), 16) % limit

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.token())
