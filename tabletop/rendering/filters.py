"""Filters for both Django's templates and Jinja's."""

from wcwidth import iter_graphemes


def initial(name: str) -> str:
    """A name's first character as a reader sees it, which may be several code points."""
    return next(iter_graphemes(name.upper()), "")


def minutes(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))


def seat_hue(number: int) -> str:
    return f"hue-{number % 6}"
