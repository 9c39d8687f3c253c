"""The frames and regions that every game shares."""

from typing import Any

from tabletop.core.registry import all_kinds, kind_of
from tabletop.core.table import Played, Pointer, Remark, Role
from tabletop.rendering.placeholders import name_of
from tabletop.rendering.regions import ListRegion, Region, Variant
from tabletop.rendering.screen import PlaylistView, PublicSeat, portrait_of

Context = dict[str, Any]
Seats = tuple[PublicSeat, ...]


def _has_room(seats: Seats, kind: str) -> bool:
    return sum([len(s.people) for s in seats if s.role is Role.PLAYER]) < kind_of(kind).max_players


def _party(content: Any, seats: Seats, role: Role) -> Context:
    players = (seat for seat in seats if seat.role is Role.PLAYER)
    items: Context = {"watching": ()} if role is Role.SPECTATOR else {}
    return items | {
        str(s.number): (s.number, s.name, s.is_bot, s.portrait, s.is_absent) for s in players
    }


def _people(
    content: Any, seats: Seats, kind: str, you: int, is_host: bool, managed: Any, solitary: bool
) -> Context:
    """Only the host is offered anything on another's row, so the others share their copy."""
    may_deal_in, items = is_host and _has_room(seats, kind), {}
    for seat in sorted(seats, key=lambda seat: seat.role is not Role.PLAYER):
        is_watching = seat.role is Role.SPECTATOR
        if seat.role is Role.PLAYER or (is_watching and not (managed and seat.is_absent)):
            is_you = seat.number == you
            is_hosts = is_host and not seat.is_bot
            rights = is_hosts or (is_you and not managed), is_hosts and not is_you
            key = f"{'bot' if seat.is_bot else 'person'}-{seat.number}"
            items[key] = (seat, kind, solitary, is_you, *rights, is_watching and may_deal_in)
    return items


def _own_buttons(
    content: Any, seats: Seats, kind: str, you: int, managed: Any, solitary: bool
) -> Context:
    for own in seats:
        if own.number == you and own.role is Role.PLAYER:
            may_share = not (managed or solitary) and _has_room(seats, kind)
            return {"row": (kind, own.team, may_share, () if managed else own.people[1:])}
    return {}


def _door(content: Any, at_the_door: Seats, seats: Seats, kind: str, is_host: bool) -> Context:
    return {
        str(seat.number): (seat, name_of(seat.wants_seat), _has_room(seats, kind))
        for seat in at_the_door
        if is_host
    }


def _other_games(
    content: Any, kind: str, is_host: bool, stages: Any, playlist: PlaylistView, **_: Any
) -> Context:
    """Beside a stage, a new table would mean walking to the TV and scanning every phone again."""
    is_offered = is_host and stages and not playlist.fixed
    return {"others": [each for each in all_kinds() if is_offered and each.slug != kind]}


def _remarks(content: Any, remarks: tuple[Remark, ...], kind: str) -> Context:
    return {_key(each): (kind, each, name_of(each.seat)) for each in remarks} or {"none": (kind,)}


def _pointers(content: Any, pointers: tuple[Pointer, ...], seats: Seats) -> Context:
    return {_key(p): (p, name_of(p.seat), portrait_of(seats, p.seat)) for p in pointers}


def _key(said: Remark | Pointer) -> str:
    return f"{said.seat}-{round(said.at * 1e6)}"


def _sheet(content: Any, history: tuple[Played, ...], playlist: PlaylistView, you: int) -> Context:
    rows = []
    for position in range(playlist.length):
        tries = [played for played in history if played.position == position]
        verdicts = [dict(played.verdicts or [(you, "lost")]) for played in tries]
        mine = [verdict.get(you, next(iter(verdict.values()))) for verdict in verdicts]
        shown = tries[mine.index("won")] if "won" in mine else tries[-1] if tries else None
        rows.append({"played": shown, "won": "won" in mine, "first_try": mine[:1] == ["won"]})
    return {"rows": rows}


LOBBY = Region("screen", "tabletop/lobby.jinja#frame", "code")
LOBBY_VARIANTS: dict[str, Variant] = {}  # By display. Other apps add these, and their regions.
OUTSIDE = Region(
    "screen", "tabletop/outside.jinja#frame", "role was_excused is_host_away claims_hosts_seat"
)
OUTSIDE_FRAMES: dict[str, Region] = {}  # By display, likewise. Each has its lobby's files.

_SEATING = "seats kind you managed playlist.solitary"
REGIONS = [
    ListRegion("party", "tabletop/people.jinja#party_member", "seats role", _party),
    ListRegion("people", "tabletop/people.jinja#seat_row", f"{_SEATING} is_host", _people),
    ListRegion(
        "own",
        "tabletop/people.jinja#own_buttons",
        _SEATING,
        _own_buttons,
        only_with="is_between_games",
    ),
    Region("invitation", "tabletop/people.jinja#invitation", "code managed playlist has_stage"),
    Region("display-switch", "tabletop/people.jinja#display_switch", "role display has_stage"),
    Region("stages", "tabletop/people.jinja#stage_rows", "is_host stages absent"),
    Region(
        "other-games",
        "tabletop/controls.jinja#other_games",
        "code kind is_host stages playlist history",
        _other_games,
    ),
    Region("party-title", "tabletop/people.jinja#title", "managed playlist"),
    Region("summon", "tabletop/managed.jinja#summon", "code managed role hand_is_up"),
    Region("notice", "tabletop/managed.jinja#notice", "notice is_giving_up"),
    ListRegion(
        "door",
        "tabletop/people.jinja#door",
        "at_the_door seats kind is_host",
        _door,
        only_with="at_the_door",
    ),
    Region("away", "tabletop/people.jinja#away", "absentees you role is_running"),
    Region(
        "begin",
        "tabletop/controls.jinja#begin",
        "is_host host_name absentees you managed goes_on playlist.ranked playlist.position history",
    ),
    Region(
        "menu",
        "tabletop/controls.jinja#menu",
        "is_host role is_running is_paused managed playlist.ranked",
    ),
    Region("language", "tabletop/controls.jinja#language", "code"),
    Region("exit", "tabletop/controls.jinja#exit", "managed role playlist.solitary"),
    Region(
        "pause",
        "tabletop/controls.jinja#pause",
        "is_paused paused_by_teacher paused_by_outage role managed",
    ),
    Region(
        "onward",
        "tabletop/controls.jinja#onward",
        "code is_host is_running playlist game_id managed goes_on took_part",
    ),
    Region("score-sheet", "tabletop/controls.jinja#sheet", "history playlist you", _sheet),
    ListRegion("remarks", "tabletop/talk.jinja#remark", "remarks kind", _remarks),
    Region(
        "speak",
        "tabletop/talk.jinja#speak",
        "kind role is_host may_speak may_type may_allow_chat free_chat has_team",
    ),
    ListRegion(
        "pointers", "tabletop/talk.jinja#pointer", "pointers seats", _pointers, only_with="pointers"
    ),
]
