"""The hand, arrests, and the verdict."""

from typing import Any

from cases.content import Museum
from games.engine.state import Proposal
from games.engine.view import OpenHand
from games.wording import UNRANKED
from tabletop.rendering.regions import Region
from tabletop.rendering.screen import Names, name_of
from tabletop.rendering.unranked import unranked_region

Slugs = tuple[str, ...]


def _hand(museum: Museum, hand: Slugs, put_away: Slugs, **_: Any) -> dict[str, Any]:
    # A card stays where it was tapped until the next clue, so that none moves under a finger.
    return {"slugs": sorted(hand, key=put_away.__contains__)}


def _open_hands(
    museum: Museum, open_hands: tuple[OpenHand, ...], names: Names, **_: Any
) -> dict[str, Any]:
    return {"hands": [(name_of(names, seat), slugs) for seat, slugs in open_hands]}


def _line_up(
    museum: Museum,
    hand: Slugs,
    ruled_out: Slugs,
    open_hands: tuple[OpenHand, ...],
    last_line_up: Slugs,
    caught: Slugs,
    **_: Any,
) -> dict[str, Any]:
    own = [slug for slug in hand if slug not in ruled_out]
    in_sight = last_line_up or [*own, *(slug for _, slugs in open_hands for slug in slugs)]
    return {"slugs": [slug for slug in in_sight if slug not in caught]}


def _proposal(
    museum: Museum,
    proposal: Proposal | None,
    names: Names,
    people: tuple[int, ...],
    absent: tuple[int, ...],
    you: int,
    **_: Any,
) -> dict[str, Any]:
    if proposal is None:
        return {}
    return {
        "suspect": museum.suspect[proposal.suspect],
        "proposer": name_of(names, proposal.seat),
        "may_confirm": proposal.seat != you or set(people) <= {you, *absent},
    }


def _caught(museum: Museum, caught: Slugs, tiles: tuple[object, ...], **_: Any) -> dict[str, Any]:
    return {
        "prisoners": [museum.suspect[slug] for slug in caught],
        "at_large": len(tiles) - len(caught),
    }


def _verdict(
    museum: Museum,
    culprits: Slugs,
    caught: Slugs,
    wrongly_arrested: str,
    ended_by: int | None,
    names: Names,
    **_: Any,
) -> dict[str, Any]:
    return {
        "escaped": ", ".join(museum.suspect[slug].name for slug in culprits if slug not in caught),
        "ender": name_of(names, ended_by),
        "guilty": [museum.suspect[slug] for slug in culprits],
        "innocent": museum.suspect.get(wrongly_arrested),
    }


REGIONS = [
    Region(
        "hand-tools",
        "games/suspects.html#tools",
        "game.suspects_left game.hand_is_open game.is_playing game.people game.case",
    ),
    Region(
        "hand",
        "games/suspects.html#hand",
        "game.hand game.ruled_out game.put_away game.caught game.case",
        _hand,
    ),
    Region(
        "open-hands", "games/suspects.html#open", "game.open_hands game.caught names", _open_hands
    ),
    Region(
        "line-up",
        "games/suspects.html#line_up",
        "game.hand game.ruled_out game.open_hands game.last_line_up game.caught game.suspects_left",
        _line_up,
    ),
    Region("caught", "games/suspects.html#caught", "game.caught game.tiles game.ending", _caught),
    Region("custody", "games/suspects.html#custody", "game.caught game.tiles", _caught),
    Region(
        "proposal",
        "games/suspects.html#proposal",
        "game.proposal game.people game.is_playing names absent you",
        _proposal,
    ),
    Region(
        "verdict",
        "games/verdict.html",
        "game.ending game.ended_by game.phase game.case game.culprits game.caught"
        " game.wrongly_arrested game.drawn names code playlist is_host",
        _verdict,
    ),
    unranked_region(UNRANKED),
]
