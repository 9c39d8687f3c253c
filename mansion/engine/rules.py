"""Who may make which move, when the timer has a say, and who has won."""

from msgspec.structs import replace

from mansion.engine import match, moves, teams, teamwork
from mansion.engine.state import RED, TEAM_SLUGS, Ending, Member, Mode, Phase, State
from tabletop.core.engine import (
    WALKING_AWAY,
    AddTime,
    Arrive,
    Depart,
    End,
    Hint,
    Moment,
    Move,
    Outcome,
    Refused,
    Tick,
    Verdict,
    Voice,
    require,
)


def apply(state: State, seat: int | None, move: Move, moment: Moment) -> State:
    require(state.ending is None, "not_running")
    member = state.member(seat)
    require(member or seat is None, "players_only")
    if member is None or isinstance(move, WALKING_AWAY):
        state = _table_move(state, member, move, moment)
    else:
        state = _team_move(state, member, move, moment)
    return state if state.ending else match.advance(state, moment.at)


def _team_move(state: State, member: Member, move: Move, moment: Moment) -> State:
    mystery = state.task_of(member)
    if isinstance(move, moves.TurnMove):
        require(move.mystery in (None, mystery and mystery.number), "stale")
        require(move.step in (None, mystery and len(mystery.rows) + 1), "stale")
    if mystery is None:
        raise Refused("not_your_turn")
    if isinstance(move, moves.SetMystery):
        require(state.phase is Phase.SETTING, "already_set")
    elif isinstance(move, moves.MakeGuess | moves.MarkCard | Hint):
        require(state.phase is Phase.GUESSING, "not_set")
    match move:
        case moves.SetMystery() | moves.MakeGuess():
            return teamwork.propose_or_play(state, member, mystery, move, moment)
        case moves.SuggestCards():
            return teamwork.suggest(state, member, mystery, move)
        case moves.Withdraw():
            return state.with_mystery(replace(mystery, proposal=None))
        case moves.MarkCard():
            return teamwork.mark(state, mystery, move)
        case Hint():
            require(state.deal.options.hints, "hints_off")
            return teamwork.hint(state, mystery)
    raise Refused("host_only")


def _table_move(state: State, by: Member | None, move: Move, moment: Moment) -> State:
    match move:
        case Arrive(player):
            return teams.arrive(state, player)
        case Depart(seat):
            return teams.depart(state, seat, moment.at, by_choice=by is not None)
        case Tick() if state.held_until is not None and state.held_until <= moment.at:
            return replace(state, held_until=None)
        case End():
            return match.finish(teams.give_up(state, by, moment) if by else state, Ending.STOPPED)
    require(isinstance(move, Tick | AddTime | Hint), "players_only")
    for mystery in state.active:
        match move:
            case Tick() if mystery.ends_at is not None and mystery.ends_at <= moment.at:
                state = match.time_out(state, mystery)
            case AddTime(seconds) if mystery.ends_at is not None:
                state = state.with_mystery(replace(mystery, ends_at=mystery.ends_at + seconds))
            case Hint() if mystery.secret is not None:
                state = teamwork.hint(state, mystery)
    return state


def deadline(state: State) -> float | None:
    timers = [state.held_until, *[mystery.ends_at for mystery in state.active]]
    return min(filter(None, timers), default=None)


def outcome(state: State) -> Outcome | None:
    if state.ending is None:
        return None
    mode, options = state.deal.mode, state.deal.options
    return Outcome(
        verdicts={
            member.seat: verdict(state, member.team, member.seat) for member in state.present
        },
        subject="solo" if mode is Mode.SOLO else options.opponent,
        title=options.title,
        ranked=not state.unranked,
    )


def verdict(state: State, team: int, seat: int | None) -> Verdict:
    if state.is_called_off:
        return "cut"
    if team == state.forfeited_by:
        # The teammates of whoever gave up had no say in it.
        return "lost" if seat == state.ended_by else "cut"
    if state.deal.mode is Mode.SOLO:
        has_solved_all = all(mystery.is_solved for mystery in state.mysteries)
        return "won" if state.pegs[RED] >= state.deal.options.track or has_solved_all else "lost"
    # A shared seat is on both sides.
    if state.winner is None or state.deal.mode is Mode.SHARED:
        return "drawn"
    return "won" if team == state.winner else "lost"


def voice(state: State, seat: int) -> Voice:
    member = state.member(seat)
    has_rivals = state.deal.mode in (Mode.TEAMS, Mode.BOT)
    return Voice(TEAM_SLUGS[member.team] if member and has_rivals else "")
