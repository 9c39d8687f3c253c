"""What can be said of a finished case, from what its players knew at each moment."""

from collections.abc import Sequence
from typing import Protocol

from games.engine.state import State
from tabletop.core.engine import Move


class Step(Protocol):
    """A logged move, and the state after it."""

    @property
    def at(self) -> float: ...
    @property
    def seat(self) -> int | None: ...
    @property
    def move(self) -> Move: ...
    @property
    def state(self) -> State: ...


Steps = Sequence[Step]
