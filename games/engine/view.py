"""What one seat may know. A field is here because it was named, never by default."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from cases.content import CaseFile, Colour
from games.engine.guide import Guide, guide_for
from games.engine.state import (
    CallOut,
    Card,
    Codex,
    Drawn,
    Ending,
    Hidden,
    HintRequest,
    Operator,
    Phase,
    Pointing,
    Proposal,
    Reveal,
    Scene,
    State,
    Unranked,
)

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
    is_playing: bool
    guide: Guide | None
    is_silent: bool
    is_blind: bool
    dials_needed: int
    people: tuple[int, ...]  # The seats that are not bots.
    operator: Operator
    is_operator: bool
    scene_number: int
    scene: Scene | None
    codex: Codex
    call_outs: tuple[CallOut, ...]
    searched: tuple[Searched, ...]
    hints: tuple[Pointing, ...]
    hint_request: HintRequest
    unranked: tuple[Unranked, ...]
    reveal: Reveal | None
    suggestions: tuple[tuple[int, Colour], ...]
    deck_sizes: tuple[int, ...]  # As dealt.
    drawn: tuple[Drawn, ...]
    tiles: tuple[tuple[str, ...], ...]
    line_up: tuple[Card, ...]
    hand: tuple[str, ...]
    hand_is_open: bool
    ruled_out: tuple[str, ...]
    put_away: tuple[str, ...]
    open_hands: tuple[OpenHand, ...]
    suspects_left: int
    proposal: Proposal | None
    caught: tuple[str, ...]
    last_line_up: tuple[str, ...]
    ending: Ending | None
    ended_by: int | None
    wrongly_arrested: str
    culprits: tuple[str, ...]  # Empty until the case is closed.


def view(state: State, seat: int | None, is_paused: bool) -> View:
    deal = state.deal
    ruled_out = {*state.ruled_out}.difference(state.caught)
    hand: tuple[str, ...] = ()
    hand_is_open, open_hands = False, []
    for member in state.crew:
        if member.seat == seat:
            hand, hand_is_open = member.hand, member.is_open
        elif member.is_open:
            left = tuple([slug for slug in member.hand if slug not in ruled_out])
            open_hands.append(OpenHand(member.seat, left))
    if deal.case.named_culprits:
        # Their cards are the list of clues to find, so they lie where everyone can see them.
        hand, open_hands, ruled_out = deal.case.named_culprits, [], set()
    sees_scene = not is_paused and state.phase in _WITH_A_SCENE and state.sees_scene(seat)
    guide = guide_for(state) if deal.options.guided and sees_scene else None
    hints = (guide.pointing,) if guide and guide.pointing else state.hints
    return View(
        phase=state.phase,
        case=deal.case,
        ends_at=state.ends_at,
        is_playing=seat is not None,
        guide=guide,
        is_silent=state.is_silent,
        is_blind=state.is_blind,
        dials_needed=state.dials_needed,
        people=state.people,
        operator=state.operator,
        is_operator=seat == state.operator.seat,
        scene_number=state.scene.number,
        scene=state.scene if sees_scene else None,
        codex=state.codex,
        call_outs=state.call_outs,
        searched=_searched(state, seat) if sees_scene and state.searches else (),
        hints=hints if sees_scene else (),
        hint_request=state.hint_request,
        unranked=state.unranked,
        reveal=None if is_paused else state.reveal,
        suggestions=state.suggestions,
        deck_sizes=tuple(map(len, deal.decks)),
        drawn=state.drawn,
        tiles=deal.tiles,
        line_up=deal.cards,
        hand=hand,
        hand_is_open=hand_is_open,
        ruled_out=tuple([slug for slug in hand if slug in ruled_out]),
        put_away=state.put_away and tuple([slug for slug in hand if slug in state.put_away]),
        open_hands=tuple(open_hands),
        suspects_left=len(deal.cards) - len(ruled_out) - len(state.caught),
        proposal=state.proposal,
        caught=state.caught,
        last_line_up=state.last_line_up,
        ending=state.ending,
        ended_by=state.ended_by,
        wrongly_arrested=state.wrongly_arrested,
        culprits=tuple([card.slug for card in deal.culprits]) if state.ending else (),
    )


def _searched(state: State, seat: int | None) -> tuple[Searched, ...]:
    def found_in(area: int) -> tuple[Hidden, ...]:
        return tuple(hidden for hidden in state.hidden if state.area_of(hidden.spot) == area)

    own = (search for search in state.searches if search.seat == seat)
    return tuple(Searched(s.area, None if s.until else found_in(s.area)) for s in own)


def views(state: State, seats: Sequence[int | None], is_paused: bool) -> list[View]:
    return [view(state, seat, is_paused) for seat in seats]
