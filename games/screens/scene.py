"""The scene: its picture, what is drawn over it, its answer, and its description in words."""

import math
from typing import Any

from cases import labels
from cases.content import Museum, Spot
from cases.drawing.deals import has_large_copy
from games.engine.guide import Guide
from games.engine.state import Drawn, Hidden, HintRequest, Operator, Pointing, Reveal, Scene
from games.engine.view import Searched
from games.pictures import scene_url
from games.screens.codex import operator_name
from games.screens.reveal import reach_of, steps_out
from packs.lists import with_commas
from tabletop.rendering.placeholders import name_of
from tabletop.rendering.regions import ListRegion, Region


def _picture(museum: Museum, code: str, scene: Scene | None, **fields: Any) -> dict[str, Any]:
    if scene is None:
        return {}
    room = museum.scene[scene.room]
    return {"room": room, "url": scene_url(code, scene), "has_large": has_large_copy(room)}


def _found(museum: Museum, room: str, hidden: Hidden) -> dict[str, Any]:
    spot = museum.scene[room].spots[hidden.spot]
    reach = reach_of(spot)
    return {
        "symbol": museum.symbol[hidden.shape, hidden.variant],
        "spot": spot,
        "reach": reach,
        "box": f"{spot.x - reach} {spot.y - reach} {2 * reach} {2 * reach}",
    }


def _answer(museum: Museum, reveal: Reveal | None, **fields: Any) -> dict[str, Any]:
    if reveal is None:
        return {}
    answers = [
        _found(museum, reveal.scene.room, hidden)
        | {"is_right": reveal.codex[hidden.shape] == hidden.variant}
        for hidden in reveal.hidden
    ]
    room, url = museum.scene[reveal.scene.room], scene_url(fields["code"], reveal.scene)
    return {"answers": answers, "room": room, "url": url}


def _rings(museum: Museum, scene: Scene | None, reveal: Reveal, code: str) -> dict[str, Any]:
    if reveal.scene != scene:
        return {}
    room = museum.scene[reveal.scene.room]
    poses = list(steps_out(room, [room.spots[hidden.spot] for hidden in reveal.hidden]))
    return _answer(museum, reveal, code=code) | {"poses": poses}


def _fact(museum: Museum, reveal: Reveal | None) -> dict[str, Any]:
    if reveal is None or not reveal.earned:
        return {}
    room = museum.scene[reveal.scene.room]
    return {str(reveal.scene.number): (room.slug,)} if room.fact or room.credit else {}


def _hints(
    museum: Museum, scene: Scene, hints: tuple[Pointing, ...], **fields: Any
) -> dict[str, Any]:
    room, circles = museum.scene[scene.room], []
    for shape, area, spot in hints:
        name = room.areas[area]
        spots = [s for s in room.spots if s.area == name] if spot is None else [room.spots[spot]]
        where = (
            {"area": name, "place": ""} if spot is None else {"area": "", "place": spots[0].place}
        )
        circles.append({"shape": labels.SHAPES[shape], **where, **circle_around(spots)})
    return {"room": room, "circles": circles}


def _hint_request(
    museum: Museum,
    hint_request: HintRequest,
    people: tuple[int, ...],
    absent: tuple[int, ...],
    you: int,
    is_playing: bool,
) -> dict[str, Any]:
    agreed, declined_by = hint_request
    if not agreed:
        return {} if declined_by == you else {"declined": (name_of(declined_by),)}
    awaited = with_commas([name_of(seat) for seat in people if seat not in agreed + absent])
    return {"asked": ("", name_of(agreed[0]), you in agreed, awaited, is_playing)}


def circle_around(spots: list[Spot]) -> dict[str, int]:
    xs, ys = [spot.x for spot in spots], [spot.y for spot in spots]
    x, y = (min(xs) + max(xs)) // 2, (min(ys) + max(ys)) // 2
    reach = max(math.dist((x, y), (spot.x, spot.y)) + spot.size for spot in spots)
    return {"x": x, "y": y, "reach": round(reach)}


def _room(museum: Museum, scene: Scene | None) -> dict[str, Any]:
    return {"room": museum.scene[scene.room]} if scene else {}


def _areas(
    museum: Museum, scene: Scene | None, searched: tuple[Searched, ...], is_playing: bool
) -> dict[str, Any]:
    if scene is None:
        return {}
    begun = {search.area: search for search in searched}
    areas = range(len(museum.scene[scene.room].areas))
    return {str(area): (scene.room, area, begun.get(area), is_playing) for area in areas}


def _findings(museum: Museum, scene: Scene, searched: tuple[Searched, ...]) -> dict[str, Any]:
    return {"latest": (scene.room, searched[-1].found)}


def _status(
    museum: Museum,
    scene: Scene | None,
    scene_number: int,
    operator: Operator,
    is_operator: bool,
) -> dict[str, Any]:
    """A new key replaces the whole region, at which the page closes its picker."""
    room, name = scene.room if scene else "", "" if is_operator else operator_name(operator)
    key = f"{scene_number}-{room}-{operator.seat}"
    return {key: (scene_number, room, is_operator, name)}


def _guide(museum: Museum, guide: Guide | None, drawn: tuple[Drawn, ...]) -> dict[str, Any]:
    if guide is None:
        return {}
    clue = museum.clue.get(drawn[0].clue) if drawn else None
    return {"shape": labels.SHAPES.get(guide.shape), "clue": clue}


_HINTS = "game.scene game.hints"
REGIONS = [
    Region("clock", "games/scene.jinja#clock", "game.ends_at"),
    ListRegion(
        "status",
        "games/scene.jinja#status",
        "game.scene game.scene_number game.operator game.is_operator",
        _status,
    ),
    Region("picture", "games/scene.jinja#picture", "code game.scene", _picture),
    Region("no-picture", "games/scene.jinja#blank", "game.phase game.is_blind game.is_playing"),
    Region(
        "rings",
        "games/scene.jinja#rings",
        "code game.scene game.reveal",
        _rings,
        only_with="game.reveal",
    ),
    Region(
        "hints", "games/scene.jinja#hints", f"{_HINTS} game.guide", _hints, only_with="game.hints"
    ),
    Region("hint-words", "games/scene.jinja#hint_words", _HINTS, _hints, only_with="game.hints"),
    ListRegion(
        "hint-request",
        "games/scene.jinja#hint_request",
        "game.hint_request game.people game.is_playing absent you",
        _hint_request,
        only_with="game.hint_request.was_made",
    ),
    Region("answer", "games/scene.jinja#answer", "code game.reveal game.case", _answer),
    ListRegion("fact", "games/scene.jinja#fact", "game.reveal", _fact),
    Region("described", "games/described.jinja#heading", "game.scene", _room),
    ListRegion(
        "areas", "games/described.jinja#area", "game.scene game.searched game.is_playing", _areas
    ),
    ListRegion(
        "findings",
        "games/described.jinja#result",
        "game.scene game.searched",
        _findings,
        only_with="game.searched",
    ),
    Region("guide", "games/guide.jinja#guide", "game.guide game.drawn", _guide),
]
