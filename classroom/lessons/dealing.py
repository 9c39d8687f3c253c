"""A lesson's tables get deals that are equally hard, with answers that cannot be passed on."""

import secrets
from collections.abc import Container, Sequence

from msgspec.structs import replace

from tabletop.supervision import GameSpec, Player, Refused, rate_deal

MAX_SHUFFLES = 60


def deal_fairly(
    spec: GameSpec, players: Sequence[Player], taken: Container[str]
) -> tuple[GameSpec, str]:
    """Fix a deal of average difficulty whose answer is not taken, or the nearest to that found.

    Returns it with its answer.
    """
    tries = []
    for _ in range(MAX_SHUFFLES):
        seed = secrets.token_hex(16)
        try:
            rating = rate_deal(replace(spec, seed=seed), players)
        except Refused:
            rating = None
        if rating is None:
            return spec, ""
        is_taken = bool(rating.answer) and rating.answer in taken
        tries.append((is_taken, rating.luck, seed, rating.answer))
        if not (is_taken or rating.luck):
            break
    *_flaws, seed, answer = min(tries)
    return replace(spec, seed=seed), answer
