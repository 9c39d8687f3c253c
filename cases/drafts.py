"""Converts between a pack's editable rows and its frozen content."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

import msgspec
from django.db.models import Model
from msgspec.structs import asdict, replace

from cases import content, models
from cases.content import COLOURS, Museum
from packs.models import Pack

Item = TypeVar("Item", bound=content.Item)
RULE_LINKS = ("required_clues", "free_clues", "named_culprits")
CASE_LINKS = (*RULE_LINKS, "rooms")


def read_draft(pack: Pack) -> Museum:
    spots = defaultdict(list)
    spot_rows = models.Spot.objects.filter(scene__pack=pack)
    for scene_id, *values in spot_rows.values_list("scene_id", *content.Spot.__struct_fields__):
        spots[scene_id].append(_spot(*values))
    links = {name: _read_links(pack, name) for name in CASE_LINKS}
    return replace(
        read_pieces(pack),
        scenes=tuple(scene_with(row, spots[row.pk]) for row in pack.scene_set.all()),
        cases=tuple(
            _item(content.CaseFile, row, **{name: tuple(links[name][row.pk]) for name in links})
            for row in pack.casefile_set.all()
        ),
        mixes=tuple(_item(content.Mix, row) for row in pack.mix_set.all()),
    )


def read_pieces(pack: Pack) -> Museum:
    """The draft without its scenes, cases and mixes, which may run to thousands of rows."""
    return Museum(
        symbols=tuple(_item(content.Symbol, row) for row in pack.symbol_set.all()),
        ornaments=tuple(_item(content.Ornament, row) for row in pack.ornament_set.all()),
        clues=tuple(_item(content.Clue, row) for row in pack.clue_set.all()),
        suspects=tuple(
            _item(content.Suspect, row, traits=tuple(getattr(row, c).slug for c in COLOURS))
            for row in pack.suspect_set.select_related(*COLOURS)
        ),
        scenes=(),
        cases=(),
        mixes=(),
    )


def read_spots(scene: models.Scene) -> tuple[content.Spot, ...]:
    return tuple(_spot(*row) for row in scene.spots.values_list(*content.Spot.__struct_fields__))


def spot_row(scene: models.Scene, spot: content.Spot) -> models.Spot:
    return models.Spot(scene=scene, **msgspec.to_builtins(spot))


def scene_with(row: models.Scene, spots: Iterable[content.Spot]) -> content.Scene:
    return _item(content.Scene, row, spots=tuple(spots))


def case_with(row: models.CaseFile, links: Mapping[str, Iterable[Any]]) -> content.CaseFile:
    """`links` holds the clues and suspects that the case names, which need not be saved yet."""
    slugs = {name: tuple(linked.slug for linked in links[name]) for name in RULE_LINKS}
    return _item(content.CaseFile, row, rooms=(), **slugs)


def without_scenes(museum: Museum) -> Museum:
    return replace(museum, scenes=(), cases=tuple(replace(c, rooms=()) for c in museum.cases))


def write_draft(pack: Pack, museum: Museum) -> None:
    """Replace the whole draft."""
    simple = {
        models.Symbol: museum.symbols,
        models.Ornament: museum.ornaments,
        models.Mix: museum.mixes,
    }
    for model in (models.CaseFile, models.Suspect, models.Clue, models.Scene, *simple):
        model._default_manager.filter(pack=pack).delete()
    for model, items in simple.items():
        _create(model, pack, [asdict(item) for item in items])

    clues = {row.slug: row for row in _create(models.Clue, pack, list(map(asdict, museum.clues)))}
    suspect_rows = [
        _without(suspect, "traits")
        | dict(zip(COLOURS, map(clues.get, suspect.traits), strict=True))
        for suspect in museum.suspects
    ]
    suspects = {row.slug: row for row in _create(models.Suspect, pack, suspect_rows)}

    scenes = _create(models.Scene, pack, [_without(scene, "spots") for scene in museum.scenes])
    models.Spot.objects.bulk_create(
        spot_row(row, spot)
        for row, scene in zip(scenes, museum.scenes, strict=True)
        for spot in scene.spots
    )

    cases = _create(models.CaseFile, pack, [_without(case, *CASE_LINKS) for case in museum.cases])
    rooms = {row.slug: row for row in scenes}
    for name, targets in zip(CASE_LINKS, (clues, clues, suspects, rooms), strict=True):
        through, target = _link_table(name)
        through.objects.bulk_create(
            through(casefile=row, **{target: targets[slug]})
            for row, case in zip(cases, museum.cases, strict=True)
            for slug in getattr(case, name)
        )


def _spot(*values: Any) -> content.Spot:
    *plain, face = values
    spot = content.Spot(*plain)
    return replace(spot, face=msgspec.convert(face, content.Face)) if face else spot


def _item(schema: type[Item], row: Model, **known: Any) -> Item:
    rest = {name: getattr(row, name) for name in schema.__struct_fields__ if name not in known}
    return schema(**known, **rest)


def _without(item: content.Item, *names: str) -> dict[str, Any]:
    return {name: value for name, value in asdict(item).items() if name not in names}


def _create(model: Any, pack: Pack, rows: list[dict[str, Any]]) -> list[Any]:
    return list(model.objects.bulk_create(model(pack=pack, **row) for row in rows))


def _link_table(name: str) -> tuple[Any, str]:
    link = getattr(models.CaseFile, name)
    return link.through, link.field.m2m_reverse_field_name()


def _read_links(pack: Pack, name: str) -> dict[int, list[str]]:
    through, target = _link_table(name)
    rows = through.objects.filter(casefile__pack=pack).order_by("pk")
    slugs = defaultdict(list)
    for case_id, slug in rows.values_list("casefile_id", f"{target}__slug"):
        slugs[case_id].append(slug)
    return slugs
