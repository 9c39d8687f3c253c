"""Converts between a pack's editable rows and its frozen content."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import groupby, starmap
from operator import itemgetter
from typing import Any, TypeVar

import msgspec
from django.db.models import Model, QuerySet, TextField
from django.db.models.functions import Cast
from msgspec.structs import asdict, replace

from accounts.ranks import Rank
from cases import content, models
from cases.content import COLOURS, Museum
from packs.models import Pack

Item = TypeVar("Item", bound=content.Item)
RULE_LINKS = ("required_clues", "free_clues", "named_culprits")
CASE_LINKS = (*RULE_LINKS, "rooms")


def read_draft(pack: Pack) -> Museum:
    spots = _read_spots(models.Spot.objects.filter(scene__pack=pack))
    return replace(
        read_pieces(pack),
        scenes=tuple(scene_with(row, spots.get(row.pk, ())) for row in pack.scene_set.all()),
        cases=read_cases(pack),
        mixes=tuple(_item(content.Mix, row) for row in pack.mix_set.all()),
        chapters=read_chapters(pack),
        wordings=read_wordings(pack),
        theme=read_theme(pack),
    )


def read_pieces(pack: Pack) -> Museum:
    """The draft with only its symbols, ornaments, clues and suspects, which are few."""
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


def read_cases(pack: Pack) -> tuple[content.CaseFile, ...]:
    links = {name: _read_links(pack, getattr(models.CaseFile, name)) for name in CASE_LINKS}
    return tuple(
        _case(row, **{name: tuple(links[name][row.pk]) for name in links})
        for row in pack.casefile_set.select_related("secret_culprit")
    )


def read_chapters(pack: Pack) -> tuple[content.Chapter, ...]:
    cases = _read_links(pack, models.Chapter.cases)
    rows = pack.chapter_set.select_related("first_scene")
    return tuple(
        _item(
            content.Chapter,
            row,
            cases=tuple(cases[row.pk]),
            first_scene=_slug_of(row.first_scene),
            teaching=tuple(row.teaching),
            stops=tuple(map(tuple, row.stops)),
        )
        for row in sorted(rows, key=lambda row: Rank(row.rank).level)
    )


def read_wordings(pack: Pack) -> tuple[content.Wording, ...]:
    return tuple(_item(content.Wording, row) for row in pack.wording_set.all())


def read_theme(pack: Pack) -> content.Theme:
    row = pack.theme_set.first()
    return _item(content.Theme, row) if row else content.Theme()


def read_spots(scene: models.Scene) -> tuple[content.Spot, ...]:
    return _read_spots(scene.spots.all()).get(scene.pk, ())


def spot_row(scene: models.Scene, spot: content.Spot) -> models.Spot:
    return models.Spot(scene=scene, **msgspec.to_builtins(spot))


def scene_with(row: models.Scene, spots: Iterable[content.Spot]) -> content.Scene:
    return _item(content.Scene, row, spots=tuple(spots))


def clue_with(row: models.Clue, **phrases: str) -> content.Clue:
    return _item(content.Clue, row, **phrases)


def case_with(row: models.CaseFile, links: Mapping[str, Iterable[Any]]) -> content.CaseFile:
    """`links` holds the clues and suspects that the case names, which need not be saved yet."""
    slugs = {name: tuple(linked.slug for linked in links[name]) for name in RULE_LINKS}
    return _case(row, rooms=(), **slugs)


def without_scenes(museum: Museum) -> Museum:
    """The welcome goes too, since it greets visitors to those rooms."""
    cases = tuple(replace(case, rooms=()) for case in museum.cases)
    return replace(museum, scenes=(), cases=cases, theme=replace(museum.theme, welcome=""))


def without_story(museum: Museum) -> Museum:
    theme = replace(museum.theme, map_picture="", logo="", welcome="")
    return replace(museum, cases=(), mixes=(), chapters=(), theme=theme)


def write_draft(pack: Pack, museum: Museum) -> None:
    """Replace the whole draft."""
    simple = {
        models.Symbol: museum.symbols,
        models.Ornament: museum.ornaments,
        models.Mix: museum.mixes,
        models.Wording: museum.wordings,
        models.Theme: [museum.theme],
    }
    linked = (models.Chapter, models.CaseFile, models.Suspect, models.Clue, models.Scene)
    for model in (*linked, *simple):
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

    case_rows = [
        _without(case, *CASE_LINKS) | {"secret_culprit": suspects.get(case.secret_culprit)}
        for case in museum.cases
    ]
    cases = _create(models.CaseFile, pack, case_rows)
    rooms = {row.slug: row for row in scenes}
    for name, targets in zip(CASE_LINKS, (clues, clues, suspects, rooms), strict=True):
        _write_links(getattr(models.CaseFile, name), cases, museum.cases, targets)
    write_chapters(pack, museum.chapters, {row.slug: row for row in cases})


def write_chapters(
    pack: Pack, chapters: Sequence[content.Chapter], cases: Mapping[str, models.CaseFile]
) -> None:
    """Into a pack that has none. `cases` are its rows, by slug."""
    fields = [_without(it, "cases") | {"first_scene": cases.get(it.first_scene)} for it in chapters]
    _write_links(models.Chapter.cases, _create(models.Chapter, pack, fields), chapters, cases)


def _read_spots(rows: QuerySet[models.Spot]) -> dict[int, tuple[content.Spot, ...]]:
    """By scene. Faces come as text, which msgspec reads far faster than Django's field does."""
    face = Cast("face", TextField())
    columns = [face if name == "face" else name for name in content.Spot.__struct_fields__]
    # A few at a time, since keeping thousands of rows sets off a full garbage collection.
    values = rows.order_by("scene_id", "pk").values_list("scene", *columns).iterator(100)
    return {scene: _spots_from(tuple(spots)) for scene, spots in groupby(values, itemgetter(0))}


@lru_cache(maxsize=500)
def _spots_from(rows: tuple[tuple[Any, ...], ...]) -> tuple[content.Spot, ...]:
    """Remembered, since each page reads the whole draft and an edit changes one scene."""
    decode = msgspec.json.Decoder(content.Face).decode
    complete = ((*plain, decode(face) if face else msgspec.UNSET) for _, *plain, face in rows)
    return tuple(starmap(content.Spot, complete))


def _case(row: models.CaseFile, **links: tuple[str, ...]) -> content.CaseFile:
    return _item(content.CaseFile, row, secret_culprit=_slug_of(row.secret_culprit), **links)


def _slug_of(row: models.CaseFile | models.Suspect | None) -> str:
    return row.slug if row else ""


def _item(schema: type[Item], row: Model, **known: Any) -> Item:
    rest = {name: getattr(row, name) for name in schema.__struct_fields__ if name not in known}
    return schema(**known, **rest)


def _without(item: content.Item, *names: str) -> dict[str, Any]:
    return {name: value for name, value in asdict(item).items() if name not in names}


def _create(model: Any, pack: Pack, rows: list[dict[str, Any]]) -> list[Any]:
    return list(model.objects.bulk_create(model(pack=pack, **row) for row in rows))


def _write_links(
    link: Any, rows: Sequence[Model], items: Sequence[content.Item], targets: Mapping[str, Model]
) -> None:
    """A many-to-many field's rows. Their keys keep them in order."""
    source, target = link.field.m2m_field_name(), link.field.m2m_reverse_field_name()
    link.through.objects.bulk_create(
        link.through(**{source: row, target: targets[slug]})
        for row, item in zip(rows, items, strict=True)
        for slug in getattr(item, link.field.name)
    )


def _read_links(pack: Pack, link: Any) -> dict[int, list[str]]:
    source, target = link.field.m2m_field_name(), link.field.m2m_reverse_field_name()
    rows = link.through.objects.filter(**{f"{source}__pack": pack}).order_by("pk")
    slugs = defaultdict(list)
    for pk, slug in rows.values_list(source, f"{target}__slug"):
        slugs[pk].append(slug)
    return slugs
