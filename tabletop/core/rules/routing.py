"""Who may make which move, and which rule answers it. A seat of None is the system."""

import secrets
from typing import Any

from msgspec.structs import replace

from tabletop.core import moves
from tabletop.core.engine import End, Move, Refused, require
from tabletop.core.managed_moves import ManagedMove
from tabletop.core.registry import kind_of
from tabletop.core.rules import managed, playing, seating, stages
from tabletop.core.table import Display, Person, Playlist, Role, Seat, Table

MAX_MOVES = 50_000
MAX_TABLE_MOVES = 2000  # For each seat, from one deal to the next. Each one's id is stored.
_TABLE_MOVES = frozenset((*moves.TABLE_MOVES, moves.Configure))
_HOSTS_MOVES = (
    *(moves.Start, moves.Rematch, moves.Next, moves.Configure, End),
    *(moves.Admit, moves.Remove, moves.AllowChat),
)
# A seat that has reached its limit can still finish or go. None of these can be repeated for ever.
_UNCOUNTED = (moves.Start, moves.Rematch, moves.Next, moves.Resume, moves.Leave, End)
_OPEN_WHEN_MANAGED = (
    *(moves.RaiseHand, moves.Excuse, moves.Return, moves.ChooseTeam, moves.ChooseAids),
    moves.ChooseDisplay,
)


def apply(table: Table, seat: Seat | None, move: Move, content: Any, now: float) -> Table:
    if isinstance(move, ManagedMove):
        require(seat is None and table.managed, "no_house")
        changed = managed.apply(table, move, now)
        return table if changed == table else replace(changed, version=table.version + 1)
    if seat and type(move) in _TABLE_MOVES and not isinstance(move, _UNCOUNTED):
        table = _count(table, seat)
    if type(move) not in _TABLE_MOVES:
        table = _game_move(table, seat, move, now)
    elif table.managed and seat and not _is_open_when_managed(seat, move):
        raise Refused("house_only")
    elif isinstance(move, _HOSTS_MOVES):
        require(seat is None or _may_host(table, seat, move, now), "host_only")
        table = _host_move(table, seat, move, content, now)
    elif isinstance(move, moves.PauseGame | moves.Resume):
        require(seat is None or seat.role in (Role.PLAYER, Role.STAGE), "players_only")
        rule = playing.pause if isinstance(move, moves.PauseGame) else playing.resume
        table = rule(table, now, by_teacher=seat is None)
    elif isinstance(move, moves.Rename):
        table = _rename(table, seat, move)
    elif seat is None:
        raise Refused("players_only")
    else:
        table = _own_move(table, seat, move, now)
    return replace(table, version=table.version + 1)


def configure(table: Table, playlist: Playlist) -> Table:
    run = secrets.token_hex(8)
    table = replace(table, playlist=playlist, run=run, position=0, game=None, history=())
    return seating.seat_bots(table)


def _is_open_when_managed(seat: Seat, move: Move) -> bool:
    return isinstance(move, moves.Leave if seat.is_stage else _OPEN_WHEN_MANAGED)


def _may_host(table: Table, seat: Seat, move: Move, now: float) -> bool:
    if seat.role is Role.STAGE:
        return stages.may_make(table, move, now)
    return seat.number == table.host


def _count(table: Table, seat: Seat) -> Table:
    made = table.table_moves.get(seat.number, 0)
    require(made < MAX_TABLE_MOVES, "too_many_changes")
    return replace(table, table_moves={**table.table_moves, seat.number: made + 1})


def _game_move(table: Table, seat: Seat | None, move: Move, now: float) -> Table:
    if seat is None:
        return playing.play(table, None, move, now)
    require(seat.role is Role.PLAYER, "players_only")
    require(not table.pause, "paused")
    require(not table.game or table.game.moves < MAX_MOVES, "too_long")
    return playing.play(table, seat.number, move, now)


def _host_move(table: Table, seat: Seat | None, move: Move, content: Any, now: float) -> Table:
    match move:
        case moves.Start():
            require(table.game is None, "already_started")
            return _deal(table, content, now)
        case moves.Rematch():
            require(table.game and not table.running, "not_over")
            return _deal(table, content, now)
        case moves.Next():
            require(table.game and not table.running, "not_over")
            return seating.next_lobby(table)
        case moves.Configure(playlist):
            require(not table.running, "already_started")
            require(seat is None or not table.playlist.fixed, "programme_fixed")
            require(playlist.whole_room == table.playlist.whole_room, "programme_fixed")
            table = configure(table, playlist)
            require(seating.has_room(table, 0), "too_many_players")
            return table
        case moves.Admit(number, role):
            return seating.admit(table, seating.find(table, number), Role(role), now)
        case moves.Remove(number):
            return seating.stand_up(table, seating.find(table, number), Role.REMOVED, now)
        case moves.AllowChat(allowed):
            vouched = seat and seat.people[0].user is not None and not seat.has_pupil
            require(vouched or not allowed, "chat_needs_account")
            return replace(table, free_chat=allowed)
    ended_by = seat.number if seat and seat.role is Role.PLAYER else None
    return playing.play(table, ended_by, move, now)


def _deal(table: Table, content: Any, now: float) -> Table:
    return playing.deal(seating.excuse_absent(seating.prepare_for_deal(table), now), content, now)


def _own_move(table: Table, seat: Seat, move: Move, now: float) -> Table:
    if isinstance(move, moves.Leave):
        require(seat.role is not Role.LEFT, "already_left")
        return seating.stand_up(table, seat, Role.LEFT, now, by_choice=True)
    if isinstance(move, moves.Return):
        return seating.come_back(table, seat, now)
    if isinstance(move, moves.MakeHost):
        heir = seating.find(table, move.seat)
        may_take_over = seat.role is Role.PLAYER and table.host in table.absent(now)
        require(seat.number == table.host or may_take_over, "host_only")
        require(heir.may_be_host, "unknown_seat")
        return seating.make_host(table, heir)
    if isinstance(move, moves.ChooseAids):
        return _choose_aids(table, seat, move, now)
    require(seat.role is Role.PLAYER, "players_only")
    if isinstance(move, moves.ChooseDisplay):
        require(not table.playlist.whole_room, "has_big_screen")
        return seating.update(table, seat, display=Display(move.display))
    if isinstance(move, moves.RaiseHand):
        require(table.managed, "no_house")
        return seating.update(table, seat, hand_is_up=move.up)
    if isinstance(move, moves.Excuse):
        absentee = seating.find(table, move.seat)
        require(absentee.role is Role.PLAYER, "unknown_seat")
        require(absentee.number in table.absent(now), "still_here")
        return seating.excuse(table, absentee, now)
    require(not table.running, "already_started")
    return _lobby_move(table, seat, move)


def _lobby_move(table: Table, seat: Seat, move: Move) -> Table:
    match move:
        case moves.Share(name):
            require(seating.has_room(table, 1), "table_crowded")
            people = (*seat.people, Person(seating.name_for(table, name)))
            return seating.update(table, seat, people=people)
        case moves.Unshare(index):
            require(index < len(seat.people), "unknown_seat")
            people = seat.people[:index] + seat.people[index + 1 :]
            return seating.update(table, seat, people=people)
        case moves.ChooseTeam(team):
            require(team < len(kind_of(table.spec.game).teams), "unknown_team")
            return seating.update(table, seat, team=team)
    raise NotImplementedError(move)


def _choose_aids(table: Table, seat: Seat, move: moves.ChooseAids, now: float) -> Table:
    target = seating.find(table, seat.number if move.seat is None else move.seat)
    require(seat.number in (target.number, table.host), "host_only")
    require(target.is_admitted and not (target.bot or target.is_stage), "unknown_seat")
    known, named = kind_of(table.spec.game).engine.aids, set(move.aids)
    require(named <= known.keys(), "unknown_aid")
    require(not table.managed or all(known[name] for name in named), "house_only")
    own, given = {*target.aids}, {*target.hosts_aids}
    if target.number != seat.number:  # A host takes back only what a host gave.
        given = given | named if move.on else given - named
    else:
        own, given = (own | named, given) if move.on else (own - named, given - named)
    table = seating.update(table, target, aids=tuple(sorted(own)), hosts_aids=tuple(sorted(given)))
    return seating.adjust(table, target, now)


def _rename(table: Table, seat: Seat | None, move: moves.Rename) -> Table:
    own = seat.number if seat else None
    target = seating.find(table, own if move.seat is None else move.seat)
    if seat and seat.number != table.host:
        require(target.number == own, "host_only")
        require(not target.named_by_host, "name_fixed")
    require(move.person < len(target.people) and not target.is_stage, "unknown_seat")
    people = list(target.people)
    person = people[move.person]
    people[move.person] = replace(person, name=seating.name_for(table, move.name, but=person))
    return seating.update(table, target, people=tuple(people), named_by_host=target.number != own)
