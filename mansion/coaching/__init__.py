"""The mansion's coach, as `tabletop` knows it."""

from mansion.coaching import board, captions, metrics, review
from tabletop.results import coaching

COACH = coaching.Coach(
    review=review.review,
    metrics=metrics.metrics,
    caption=captions.caption,
    board_template="mansion/replay.html",
    board=board.board,
    stylesheets=[f"mansion/{name}.css" for name in ("pieces", "estate", "replay")],
    scripts=["mansion/estate-size.js"],
)
