"""Each seat's counts and sums. The team's figures go to everyone who was there at the time."""

from collections import defaultdict

from games.engine import moves
from games.engine.coach import Steps, findings
from tabletop.engine import Hint

NAMES = (
    *("scenes", "scenes_right", "search_seconds", "dials", "dials_right"),
    *("rulings", "rulings_sound", "clues", "hints", "actions"),
)


def metrics(steps: Steps) -> dict[int, dict[str, float]]:
    sums: dict[int, dict[str, float]] = defaultdict(lambda: dict.fromkeys(NAMES, 0))
    for step in steps:
        for member in step.state.crew:
            own = sums[member.seat]
            own["clues"] += type(step.move) is moves.TakeClue
            own["hints"] += type(step.move) is Hint
            own["actions"] += step.seat == member.seat
    for check in findings.checks(steps):
        state = steps[check.step].state
        for member in state.crew:
            own = sums[member.seat]
            own["scenes"] += 1
            own["scenes_right"] += check.earned
            own["search_seconds"] = round(own["search_seconds"] + check.seconds, 3)
        answers = {hidden.shape: hidden.variant for hidden in state.hidden}
        for (seat, shape), variant in check.offers.items():
            sums[seat]["dials"] += 1
            sums[seat]["dials_right"] += answers[shape] == variant
    for ruling in findings.rulings(steps):
        sums[ruling.seat]["rulings"] += 1
        sums[ruling.seat]["rulings_sound"] += not ruling.chance
    return dict(sums)
