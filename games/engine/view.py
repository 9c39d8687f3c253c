"""What one seat may know. A field is here because it was named, never by default."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import filterfalse
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from cases.content import CaseFile, Colour, Shape
from cases.witnesses.statements import Statement, lies_at
from games.engine import aids, arrests, reasons, teams, witnesses
from games.engine.aids import Marks, Nudge
from games.engine.credits import Credit, credits_in
from games.engine.guide import Guide, guide_for
from games.engine.state import (
    Aid,
    CallOut,
    Card,
    Codex,
    Drawn,
    Ending,
    Held,
    Hidden,
    HintRequest,
    Member,
    NextStep,
    Operator,
    Phase,
    Pointing,
    Proposal,
    Reveal,
    Scene,
    Slip,
    State,
    Turns,
    Unranked,
)

Slugs = tuple[str, ...]

_WITH_A_SCENE = frozenset({Phase.SEARCHING, Phase.CHECKING, Phase.CHOOSING_CLUE})


class Searched(NamedTuple):
    area: int
    found: tuple[Hidden, ...] | None  # None while the search goes on.


class OpenHand(NamedTuple):
    seat: int
    suspects: tuple[str, ...]  # Those not ruled out, and any who has been caught.


class View(Struct, frozen=True):
    phase: Phase
    case: CaseFile
    ends_at: float | None
    is_silent: bool
    is_blind: bool
    dials_needed: int
    people: tuple[int, ...]  # The seats that are not bots.
    operator: Operator
    scene_number: int
    codex: Codex
    call_outs: tuple[CallOut, ...]
    hint_request: HintRequest
    unranked: tuple[Unranked, ...]
    reveal: Reveal | None
    suggestions: tuple[tuple[int, Colour], ...]
    deck_sizes: tuple[int, ...]  # As dealt.
    drawn: tuple[Drawn, ...]
    tiles: tuple[tuple[str, ...], ...]
    line_up: tuple[Card, ...]
    suspects_left: int
    proposal: Proposal | None
    caught: tuple[str, ...]
    last_line_up: tuple[str, ...]
    ending: Ending | None
    ended_by: int | None
    wrongly_arrested: str
    is_too_soon_to_arrest: bool = False
    missed: tuple[Shape, ...] = ()  # The wrong dials, during a second try.
    all_ruled_out: tuple[str, ...] = ()  # By anyone. Whose cards they are is not told.
    has_company: bool = False  # More than one seat is not a bot's.
    # With witnesses.
    lies: int = 0
    statements: tuple[Statement, ...] = ()  # Those that this seat may read.
    held: tuple[Held, ...] = ()
    statements_to_come: int = 0
    step: NextStep | None = None
    # In a whole-room game.
    turn: teams.Turn | None = None
    tallies: tuple[teams.Tally, ...] = ()  # Once the case is closed.
    # Once the case is closed.
    culprits: tuple[str, ...] = ()
    solved_rooms: tuple[str, ...] = ()
    is_variant: bool = False  # Its witnesses were not the case's own, so it ends no story.
    lie: str = ""
    slips: tuple[Slip, ...] = ()
    credits: tuple[Credit, ...] = ()
    # For those who see the scene.
    scene: Scene | None = None
    guide: Guide | None = None
    hints: tuple[Pointing, ...] = ()
    # Each seat's own.
    is_playing: bool = False
    is_operator: bool = False
    searched: tuple[Searched, ...] = ()
    hand: tuple[str, ...] = ()
    hand_is_open: bool = False
    ruled_out: tuple[str, ...] = ()
    put_away: tuple[str, ...] = ()
    caught_in_hand: tuple[str, ...] = ()
    reasons: tuple[tuple[str, tuple[str, ...]], ...] = ()
    open_hands: tuple[OpenHand, ...] = ()
    can_accuse: bool = False  # Whether it has anyone in sight to arrest.
    aids: tuple[Aid, ...] = ()
    nudge: Nudge | None = None
    marks: Marks | None = None


def views(state: State, seats: Sequence[int | None], is_paused: bool) -> list[View]:
    named = state.deal.case.named_culprits
    ruled_out, hands = _hands(
        state.crew, named, state.ruled_out, state.put_away, state.caught, state.last_line_up
    )
    common = _common(state, ruled_out, is_paused)
    if state.deal.statements:
        common = _with_witnesses(common, state, is_paused)
    if state.ending:
        common = _closed(common, state)
    if state.turns is not None:
        common = _with_teams(common, state, state.turns)
    has_scene = not is_paused and state.phase in _WITH_A_SCENE
    with_scene = _with_scene(common, state) if has_scene else common
    shown, operator = [], state.operator.seat
    for seat in seats:
        sees_scene = has_scene and (not common.is_blind or state.sees_scene(seat))
        view = replace(
            with_scene if sees_scene else common,
            is_playing=seat is not None,
            is_operator=seat == operator,
            searched=_searched(state, seat) if sees_scene and state.searches else (),
            **hands.get(seat) or hands[None],
        )
        if state.held or (state.reasons and view.ruled_out):
            view = _with_own_evidence(view, state, seat)
        shown.append(_with_aids(view, state, seat) if state.aids and seat is not None else view)
    return shown


@lru_cache(maxsize=1024)  # Most moves leave the cards as they are.
def _hands(
    crew: tuple[Member, ...],
    named: Slugs,
    ruled_out: Slugs,
    put_away: Slugs,
    caught: Slugs,
    last_line_up: Slugs,
) -> tuple[int, dict[int | None, dict[str, Any]]]:
    """How many are ruled out, and each seat's fields. None stands for any seat with no cards."""
    # Named culprits' cards are the list of clues to find, so they lie where everyone can see them.
    crew, out = ((), set()) if named else (crew, {*ruled_out}.difference(caught))
    gone = out.union(caught)
    open_hands = tuple(
        [OpenHand(m.seat, tuple(filterfalse(out.__contains__, m.hand))) for m in crew if m.is_open]
    )
    on_show = [last_line_up] if last_line_up else [each.suspects for each in open_hands]
    is_anyone_on_show = not all(map({*caught}.issuperset, on_show))

    def fields(seat: int | None, hand: Slugs, is_open: bool) -> dict[str, Any]:
        return {
            "hand": hand,
            "hand_is_open": is_open,
            "ruled_out": tuple(filter(out.__contains__, hand)),
            "put_away": put_away and tuple(filter(put_away.__contains__, hand)),
            "caught_in_hand": caught and tuple(filter(caught.__contains__, hand)),
            "open_hands": open_hands and tuple([h for h in open_hands if h.seat != seat]),
            "can_accuse": is_anyone_on_show or not (last_line_up or gone.issuperset(hand)),
        }

    own = {member.seat: fields(member.seat, member.hand, member.is_open) for member in crew}
    return len(out), {None: fields(None, named, False)} | own


def _common(state: State, ruled_out: int, is_paused: bool) -> View:
    """What all may know, even those who hold no cards and cannot see the scene."""
    deal, people = state.deal, state.people
    return View(
        phase=state.phase,
        case=deal.case,
        ends_at=state.ends_at,
        is_silent=state.is_silent,
        is_blind=state.is_blind,
        dials_needed=state.dials_needed,
        people=people,
        has_company=len(people) > 1,
        operator=state.operator,
        scene_number=state.scene.number,
        codex=state.codex,
        call_outs=state.call_outs,
        hint_request=state.hint_request,
        unranked=state.unranked,
        reveal=None if is_paused else state.reveal,
        suggestions=state.suggestions,
        deck_sizes=tuple(map(len, deal.decks)),
        drawn=state.drawn,
        tiles=deal.tiles,
        line_up=deal.cards,
        suspects_left=len(deal.cards) - ruled_out - len(state.caught),
        proposal=state.proposal,
        caught=state.caught,
        last_line_up=state.last_line_up,
        ending=state.ending,
        ended_by=state.ended_by,
        wrongly_arrested=state.wrongly_arrested,
        is_too_soon_to_arrest=deal.case.require_reasons and arrests.is_too_soon(state),
        missed=state.missed if state.phase is Phase.SEARCHING else (),
        all_ruled_out=state.ruled_out,
    )


def _with_witnesses(common: View, state: State, is_paused: bool) -> View:
    """A pause hides the statements, as it hides a scene."""
    return replace(
        common,
        lies=lies_at(state.deal.case.witnesses),
        statements=() if is_paused else witnesses.readable(state, None),
        held=() if is_paused else state.held,
        statements_to_come=len(state.deal.statements) - state.heard,
        step=None if is_paused else reasons.step_in_force(state),
    )


def _closed(common: View, state: State) -> View:
    lie = witnesses.lie_in(state.deal)
    return replace(
        common,
        culprits=tuple([card.slug for card in state.deal.culprits]),
        statements=state.deal.statements,
        held=(),
        solved_rooms=tuple(state.deal.rooms[index].slug for index in state.solved_rooms),
        is_variant=state.deal.options.changes_puzzle,
        lie=lie.id if lie else "",
        slips=reasons.named_in_hindsight(state.slips),
        credits=credits_in(state),
    )


def _with_teams(common: View, state: State, turns: Turns) -> View:
    """The one seat is the whole room's, so nothing is put down to whoever opened it."""
    return replace(
        common,
        turn=teams.turn_in(state, turns),
        tallies=teams.tallies(state, turns) if state.ending else (),
        credits=(),
        ended_by=None,
    )


def _with_own_evidence(view: View, state: State, seat: int | None) -> View:
    return replace(
        view,
        statements=witnesses.readable(state, seat) if view.held else view.statements,
        reasons=tuple([pair for pair in state.reasons if pair[0] in view.ruled_out]),
    )


def _with_aids(view: View, state: State, seat: int) -> View:
    return replace(
        view,
        aids=tuple([aid for holder, aid in state.aids if holder == seat]),
        nudge=aids.nudge_for(state, seat) if view.scene else None,
        marks=aids.marks_for(state, seat, view.statements),
    )


def _with_scene(common: View, state: State) -> View:
    guide = guide_for(state) if state.deal.options.guided else None
    hints = (guide.pointing,) if guide and guide.pointing else state.hints
    return replace(common, scene=state.scene, guide=guide, hints=hints)


def _searched(state: State, seat: int | None) -> tuple[Searched, ...]:
    def found_in(area: int) -> tuple[Hidden, ...]:
        return tuple(hidden for hidden in state.hidden if state.area_of(hidden.spot) == area)

    own = (search for search in state.searches if search.seat == seat)
    return tuple(Searched(s.area, None if s.until else found_in(s.area)) for s in own)
