"""Keeps a pack's texts true to the things that they tell of, or says where they may not be."""

import math
import re
from collections.abc import Iterator, Mapping
from typing import Any

from django.db.models import Model
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from cases import models
from cases.content import Museum, Scene
from cases.drawing.spot_words import generated_words
from cases.faults import symbol_key
from packs.mentions import pattern_for, renamed
from packs.models import Pack
from packs.registry import Fault

_NAME_PART = re.compile(r"\w{3,}")


def follow_suspects(pack: Pack, names: Mapping[str, str]) -> None:
    """Carry suspects' new names, keyed by their old ones, into the cases and attitudes."""
    if all(old == new for old, new in names.items()):
        return
    # A name that stays is not to be taken for a shorter one that changes.
    names = {name: name for name in pack.suspect_set.values_list("name", flat=True)} | dict(names)
    for model, fields in ((models.CaseFile, ["title", "briefing"]), (models.Suspect, ["attitude"])):
        rows: Any = model.objects.filter(pack=pack)
        changed = {row for row in rows for field in fields if follow(row, field, names)}
        rows.bulk_update(changed, fields)


def follow(row: Model, field: str, names: Mapping[str, str], flags: int = 0) -> bool:
    """Put the new names in one of the row's texts, and say whether that changed it."""
    before, limit = getattr(row, field), row._meta.get_field(field).max_length  # type: ignore[union-attr]
    setattr(row, field, after := renamed(before, names, limit or 0, flags))
    return bool(after != before)


def outdated_texts(before: Museum, draft: Museum) -> Iterator[Fault]:
    yield from _outdated_symbols(before, draft)
    yield from _outdated_cases(before, draft)
    for suspect in draft.suspects:
        old = before.suspect.get(suspect.slug)
        if old and old.figure != suspect.figure and old.attitude == suspect.attitude != "":
            message = _("%(name)s has a new portrait, but the attitude is still “%(text)s”")
            message %= {"name": suspect.name, "text": suspect.attitude}
            yield Fault(message, "suspects", suspect.slug, "attitude", warning=True)
    for scene in draft.scenes:
        if old_scene := before.scene.get(scene.slug):
            yield from _outdated_scene(old_scene, scene)


def _outdated_symbols(before: Museum, draft: Museum) -> Iterator[Fault]:
    for key, symbol in draft.symbol.items():
        old = before.symbol.get(key)
        if not old or not old.description == symbol.description != "":
            continue
        if (old.name.casefold(), old.picture) != (symbol.name.casefold(), symbol.picture):
            message = _still_read_out(symbol.name, symbol.description)
            yield Fault(message, "symbols", symbol_key(*key), "description", warning=True)


def _outdated_cases(before: Museum, draft: Museum) -> Iterator[Fault]:
    gone = _names_gone(before, draft)
    pattern = pattern_for(gone)
    for case in draft.cases:
        for field in ("title", "briefing"):
            found = {gone[old]: old for old in reversed(pattern.findall(getattr(case, field)))}
            for new, old in found.items():
                message = (
                    _("%(title)s still says “%(old)s”, but that is now “%(new)s”.")
                    if new
                    else _("%(title)s still says “%(old)s”, who is no longer a suspect.")
                ) % {"title": case.title, "old": old, "new": new}
                yield Fault(message, "cases", case.slug, field, warning=True)


def _names_gone(before: Museum, draft: Museum) -> dict[str, str]:
    """The old names, whole and in part, that no suspect or clue has now, and their new ones."""
    gone: dict[str, str] = {}
    for old in before.suspects:
        now = draft.suspect.get(old.slug)
        parts = [part for part in _NAME_PART.findall(old.name) if part.istitle()]
        gone |= dict.fromkeys([old.name, *parts], now.name if now else "")
    for clue in draft.clues:
        if old_clue := before.clue.get(clue.slug):
            gone |= dict.fromkeys([old_clue.name, old_clue.name.lower()], clue.name)
    names = [item.name.casefold() for item in (*draft.suspects, *draft.clues)]  # type: ignore[attr-defined]
    in_use = {*names, *_NAME_PART.findall(" ".join(names))}
    return {old: new for old, new in gone.items() if old.casefold() not in in_use}


def _outdated_scene(old: Scene, scene: Scene) -> Iterator[Fault]:
    if old.picture != scene.picture:
        if old.description == scene.description != "":
            message = _still_read_out(scene.name, scene.description)
            yield Fault(message, "scenes", scene.slug, "description", warning=True)
    elif old.spots != scene.spots:
        generated = generated_words()
        for number, spot in enumerate(scene.spots, 1):
            if not spot.place or spot.place in generated:
                continue
            origins = [(each.x, each.y) for each in old.spots if each.place == spot.place]
            if origins and all(math.dist(at, (spot.x, spot.y)) > spot.size for at in origins):
                message = _(
                    "%(name)s, spot %(number)d has moved, but is still said to be “%(text)s”."
                )
                message %= {"name": scene.name, "number": number, "text": spot.place}
                yield Fault(message, "scenes", scene.slug, f"spots-{number}", warning=True)


def _still_read_out(name: str, text: str) -> str:
    message = _("“%(name)s” has changed, but is still read out as “%(text)s”.")
    return message % {"name": name, "text": Truncator(text).chars(60)}
