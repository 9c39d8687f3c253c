"""Beside the steps: the cards to pick from, the other team's progress, the reveal, the result."""

from typing import Any

from mansion.content import Mansion
from mansion.engine.state import HOLES, Column, Member, Picks, Way
from mansion.engine.view import Desk, Flight
from mansion.screens.pieces import SIDES, faces, named, racks
from mansion.wording import UNRANKED
from tabletop.rendering.regions import Region
from tabletop.rendering.screen import Names, name_of
from tabletop.rendering.unranked import unranked_region


def cards(mansion: Mansion, columns: tuple[Column, ...], **_: Any) -> dict[str, Any]:
    return {"racks": racks(mansion.deck, columns)}


def _task(
    mansion: Mansion,
    in_hand: tuple[Flight, ...],
    on_show: Flight,
    is_at_work: bool,
    forfeited_by: int | None,
    **_: Any,
) -> dict[str, Any]:
    if not in_hand:
        return {}
    rival = next((flight for flight in in_hand if flight != on_show and flight.is_set), None)
    # Once a team has begun to guess, it needs the room for its cards.
    has_room = not (is_at_work and on_show.rows)
    return {
        "late": [SIDES[1 - f.solver] for f in in_hand if f.set_by_timer and has_room],
        "deserters": None if forfeited_by is None else SIDES[forfeited_by],
        "solvers": SIDES[on_show.solver],
        "setters": SIDES[1 - on_show.solver],
        "step": len(on_show.rows) + 1,
        "holes": HOLES[len(on_show.rows)],
        "last_row": on_show.rows[-1] if on_show.rows else None,
        "rival_step": rival and len(rival.rows) + 1,
    }


def _workings(mansion: Mansion, desk: Desk | None, names: Names) -> dict[str, Any]:
    """What the page's script lays over the cards, which stay put under the player's finger."""
    if desk is None:
        return {}
    last_row = desk.rows[-1] if desk.rows else None
    return {
        "picks": _card_ids(desk.picks),
        "last_guess": _card_ids(last_row.cards if last_row else ()),
        "badges": [(s.seat, name_of(names, s.seat), _card_ids(s.picks)) for s in desk.suggestions],
    }


def _advice(mansion: Mansion, desk: Desk | None) -> dict[str, Any]:
    if desk is None or desk.hint is None:
        return {}
    return {"hint": named(mansion.deck, desk.hint), "hint_ids": _card_ids(desk.hint)}


def _decision(
    mansion: Mansion, desk: Desk | None, names: Names, absent: tuple[int, ...], **_: Any
) -> dict[str, Any]:
    if desk is None:
        return {}
    context: dict[str, Any] = {"needs_second": not set(desk.teammates) <= set(absent)}
    if desk.proposal:
        context |= {
            "proposer": name_of(names, desk.proposal.seat),
            "proposed": faces(mansion.deck, desk.proposal.cards),
            "proposed_ids": _card_ids(desk.proposal.cards),
        }
    return context


def _watching(
    mansion: Mansion, columns: tuple[Column, ...], in_hand: tuple[Flight, ...], **_: Any
) -> dict[str, Any]:
    blanks = (None,) * len(columns)

    def watched(flight: Flight) -> dict[str, Any]:
        row = flight.rows[-1] if flight.rows else None
        hidden = faces(mansion.deck, flight.secret or blanks)
        guessed = faces(mansion.deck, row.cards if row else blanks)
        return {
            "flight": flight,
            "solvers": SIDES[flight.solver],
            "row": row,
            "hidden": hidden,
            "guessed": list(zip(guessed, hidden, strict=True)),
        }

    return {"watched": list(map(watched, in_hand))}


def told(mansion: Mansion, flight: Flight) -> dict[str, Any]:
    secret = flight.secret or ()
    return {
        "flight": flight,
        "solvers": SIDES[flight.solver],
        "cards": faces(mansion.deck, secret),
        "story": mansion.deck.tell(secret),
    }


def _record(mansion: Mansion, ended: tuple[Flight, ...]) -> dict[str, Any]:
    return {"entries": [told(mansion, flight) for flight in ended]}


def _result(
    mansion: Mansion, winner: int | None, members: tuple[Member, ...], names: Names, **fields: Any
) -> dict[str, Any]:
    context = {"ender": name_of(names, fields["ended_by"])}
    if winner is None or fields["way"] is Way.SOLO:
        return context
    winners = [name_of(names, member.seat) for member in members if member.team == winner]
    return {
        **context,
        "victors": SIDES[winner],
        "losers": SIDES[1 - winner],
        "winners": "" if fields["way"] is Way.SHARED else winners,
        "has_walked_out": all(member.team == winner for member in members),
    }


def _card_ids(picks: Picks) -> str:
    return " ".join(f"{column}-{card}" for column, card in enumerate(picks) if card is not None)


_TASK = "game.in_hand game.on_show game.way game.is_at_work game.forfeited_by"
_RESULT = (
    "game.ending game.ended_by game.forfeited_by game.is_called_off game.winner game.verdict"
    " game.standings game.pegs game.way game.members"
)
REGIONS = [
    Region("task", "mansion/desk.html#task", _TASK, _task),
    Region("curtain", "mansion/desk.html#curtain", _TASK, _task),
    Region("workings", "mansion/desk.html#workings", "game.desk names", _workings),
    Region("advice", "mansion/desk.html#advice", "game.desk", _advice),
    Region(
        "decision",
        "mansion/desk.html#decision",
        "game.desk game.options names absent you",
        _decision,
    ),
    Region(
        "watching", "mansion/desk.html#watching", "game.columns game.in_hand game.team", _watching
    ),
    Region(
        "reveal",
        "mansion/endings.html#reveal",
        "game.reveal game.way game.ending",
        lambda mansion, reveal, **_: told(mansion, reveal) if reveal else {},
    ),
    Region("record", "mansion/endings.html#record", "game.ended", _record),
    Region("result", "mansion/endings.html#result", f"{_RESULT} names", _result),
    unranked_region(UNRANKED),
]
