import pytest
from msgspec.structs import replace

from cases.content import CaseFile
from games.engine.state import Options
from tabletop.core.engine import Player
from tests.support.museum_engine import Play


@pytest.fixture
def deal(museum):
    """Start a game of a made-up case: `deal(players=3, culprits=2)`."""

    def deal(players=2, seed="seed", options=None, **rules):
        content = replace(museum, cases=(CaseFile("case", "A Case", "easy", **rules),))
        seats = [Player(n) for n in range(players)] if isinstance(players, int) else players
        return Play(content, Options("case", **options or {}), seats, seed)

    return deal
