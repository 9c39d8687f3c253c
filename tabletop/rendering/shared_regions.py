"""The frames and regions that every game shares."""

from typing import Any

from tabletop.core.registry import kind_of
from tabletop.core.table import Played, Pointer, Remark, Role
from tabletop.rendering.regions import ListRegion, Region
from tabletop.rendering.screen import Names, PlaylistView, PublicSeat, name_of


def _people(
    content: Any, seats: tuple[PublicSeat, ...], kind: str, you: int, **_: Any
) -> dict[str, Any]:
    players = [seat for seat in seats if seat.role is Role.PLAYER]
    return {
        "players": players,
        "absentees": [seat for seat in players if not seat.will_play and seat.number != you],
        "spectators": [seat for seat in seats if seat.role is Role.SPECTATOR],
        "host": next((seat for seat in seats if seat.is_host), None),
        "me": next(seat for seat in seats if seat.number == you),
        "has_room": sum(len(seat.people) for seat in players) < kind_of(kind).max_players,
    }


def _begin(
    content: Any, playlist: PlaylistView, history: tuple[Played, ...], **fields: Any
) -> dict[str, Any]:
    is_repeat = any(played.position == playlist.position for played in history)
    return {**_people(content, **fields), "is_repeat": is_repeat}


def _door(
    content: Any, seats: tuple[PublicSeat, ...], names: Names, **fields: Any
) -> dict[str, Any]:
    waiting = [seat for seat in seats if seat.role is Role.WAITING]
    return {
        **_people(content, seats, **fields),
        "waiting": [(seat, name_of(names, seat.wants_seat)) for seat in waiting],
    }


def _remarks(content: Any, remarks: tuple[Remark, ...], names: Names, kind: str) -> dict[str, Any]:
    name = {seat: name_of(names, seat) for seat in {remark.seat for remark in remarks}}
    return {_key(each): (kind, each, name[each.seat]) for each in remarks} or {"none": (kind,)}


def _pointers(content: Any, pointers: tuple[Pointer, ...], names: Names) -> dict[str, Any]:
    return {_key(pointer): (pointer, name_of(names, pointer.seat)) for pointer in pointers}


def _key(said: Remark | Pointer) -> str:
    return f"{said.seat}-{round(said.at * 1e6)}"


def _score_sheet(
    content: Any, history: tuple[Played, ...], playlist: PlaylistView, you: int
) -> dict[str, Any]:
    rows = []
    for position in range(playlist.length):
        tries = [played for played in history if played.position == position]
        verdicts = [dict(played.verdicts or [(you, "lost")]) for played in tries]
        mine = [verdict.get(you, next(iter(verdict.values()))) for verdict in verdicts]
        shown = tries[mine.index("won")] if "won" in mine else tries[-1] if tries else None
        rows.append(
            {
                "played": shown,
                "won": "won" in mine,
                "first_try": mine[:1] == ["won"],
                "is_current": position == playlist.position,
            }
        )
    return {
        "rows": rows,
        "first_tries": sum(bool(row["first_try"]) for row in rows),
        "is_finished": all(row["played"] for row in rows),
    }


LOBBY = Region("stage", "tabletop/lobby.jinja#frame", "code")
OUTSIDE = Region(
    "stage", "tabletop/outside.jinja#frame", "role was_excused is_host_away claims_hosts_seat"
)

_PEOPLE = "seats kind you is_host"
REGIONS = [
    Region("party", "tabletop/people.jinja#party", "seats role"),
    Region(
        "people",
        "tabletop/people.jinja#people",
        f"{_PEOPLE} managed is_running playlist.solitary",
        _people,
    ),
    Region("invitation", "tabletop/people.jinja#invitation", "code managed playlist"),
    Region("party-title", "tabletop/people.jinja#title", "managed playlist"),
    Region("summon", "tabletop/managed.jinja#summon", "managed role"),
    Region("notice", "tabletop/managed.jinja#notice", "managed"),
    Region("door", "tabletop/people.jinja#door", f"{_PEOPLE} names is_running", _door),
    Region("begin", "tabletop/controls.jinja#begin", f"{_PEOPLE} managed playlist history", _begin),
    Region(
        "menu",
        "tabletop/controls.jinja#menu",
        "is_host role is_running pause managed playlist.ranked",
    ),
    Region("exit", "tabletop/controls.jinja#exit", "managed role playlist.solitary"),
    Region("pause", "tabletop/controls.jinja#pause", "pause role managed"),
    Region(
        "onward",
        "tabletop/controls.jinja#onward",
        "code is_host is_running playlist game_id managed took_part",
    ),
    Region("score-sheet", "tabletop/controls.jinja#sheet", "history playlist you", _score_sheet),
    ListRegion("remarks", "tabletop/talk.jinja#remark", "remarks names kind", _remarks),
    Region(
        "speak",
        "tabletop/talk.jinja#speak",
        "kind role is_host may_speak may_type may_allow_chat free_chat has_team",
    ),
    ListRegion("pointers", "tabletop/talk.jinja#pointer", "pointers names", _pointers),
]
