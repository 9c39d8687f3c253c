from collections.abc import Iterable
from itertools import chain, count

from django.utils.text import slugify


def free_slug(name: str, taken: Iterable[str], fallback: str) -> str:
    """A slug made from the name, or from `fallback` if the name has no Latin letters."""
    stem, used = slugify(name)[:44].strip("-") or fallback, set(taken)
    numbered = (f"{stem}-{number}" for number in count(2))
    return next(slug for slug in chain([stem], numbered) if slug not in used)
