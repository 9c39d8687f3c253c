"""Who sits with whom. Pure: no database, and no randomness but the dice."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import NamedTuple

from tabletop.supervision import Dice

MAX_HEADS = 6
SHUFFLES = 30


class Party(NamedTuple):
    """The pupils at one device, who go everywhere together."""

    members: frozenset[int]
    strength: int = 0  # The sum of their ranks, where that matters.
    avoids: frozenset[int] = frozenset()


Group = Sequence[Party]


def form_tables(parties: Sequence[Party], size: int, dice: Dice) -> list[list[Party]]:
    """Tables of about `size`, even in heads and strength, with the fewest clashes found."""
    total = heads(parties)
    # Nobody is left alone at a table for the sake of its size.
    count = max(1, min(ceil(total / size), total // 2))
    shuffles = SHUFFLES if any(party.avoids or party.strength for party in parties) else 1
    attempts = (_deal_out(dice.shuffled(parties), count) for _ in range(shuffles))
    return min(attempts, key=_flaws) if parties else []


def table_for(party: Party, tables: Mapping[int, Group], size: int) -> int | None:
    """Where a latecomer fits best. One too many at a table is better than playing alone."""
    limit = min(size + 1, MAX_HEADS)
    fitting = [
        number
        for number, group in tables.items()
        if heads([party, *group]) <= limit and not clashes(party, group)
    ]
    return min(fitting, key=lambda number: heads(tables[number]), default=None)


def heads(group: Group) -> int:
    return sum(len(party.members) for party in group)


def clashes(party: Party, group: Group) -> int:
    return sum(len(party.avoids & other.members) for other in group if other is not party)


def _deal_out(parties: list[Party], count: int) -> list[list[Party]]:
    tables: list[list[Party]] = [[] for _ in range(count)]
    # The hardest to place go first, while there is most choice.
    for party in sorted(parties, key=lambda p: (-len(p.members), not p.avoids, -p.strength)):
        roomy = [table for table in tables if heads([party, *table]) <= MAX_HEADS]
        if not roomy:
            tables.append([party])
            continue
        min(roomy, key=lambda t: (clashes(party, t), heads(t), _strength(t))).append(party)
    return [table for table in tables if table]


def _strength(group: Group) -> int:
    return sum(party.strength for party in group)


def _flaws(tables: list[list[Party]]) -> tuple[int, int, float]:
    sizes = [heads(table) for table in tables]
    means = [_strength(table) / heads(table) for table in tables]
    clashing = sum(clashes(party, table) for table in tables for party in table)
    return clashing, max(sizes) - min(sizes), max(means) - min(means)
