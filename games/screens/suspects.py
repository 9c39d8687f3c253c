"""The hand, and arrests."""

from typing import Any

from cases.content import COLOURS, Colour, Museum
from games.engine.aids import Marks
from games.engine.state import Proposal
from games.engine.view import OpenHand
from tabletop.rendering.placeholders import name_of
from tabletop.rendering.regions import ListRegion, Region

Slugs = tuple[str, ...]


def _hand(
    museum: Museum,
    hand: Slugs,
    ruled_out: Slugs,
    put_away: Slugs,
    caught_in_hand: Slugs,
    named_culprits: Slugs,
    reasons: tuple[tuple[str, Slugs], ...],
    search: bool,
    marks: Marks | None,
) -> dict[str, Any]:
    because, marked = dict(reasons), _marked(museum, marks) if marks else ()
    # A card stays where it was tapped until the next clue, so that none moves under a finger.
    return {
        slug: (
            slug,
            slug in caught_in_hand,
            slug in named_culprits,
            slug in ruled_out,
            slug in put_away,
            because.get(slug),
            not search,
            marked,
        )
        for slug in sorted(hand, key=put_away.__contains__)
    }


def _marked(museum: Museum, marks: Marks) -> tuple[tuple[Colour, bool], ...]:
    """Each colour that the evidence is about, and whether the latest is."""
    latest, earlier = ({museum.clue[slug].colour for slug in clues} for clues in marks)
    return tuple((colour, colour in latest) for colour in COLOURS if colour in latest | earlier)


def _open_hands(museum: Museum, open_hands: tuple[OpenHand, ...], caught: Slugs) -> dict[str, Any]:
    return {str(seat): (name_of(seat), slugs, caught) for seat, slugs in open_hands}


def _last_line_up(museum: Museum, last_line_up: Slugs, caught: Slugs) -> dict[str, Any]:
    return {slug: (slug, slug not in caught) for slug in last_line_up}


def _proposal(
    museum: Museum,
    proposal: Proposal,
    people: tuple[int, ...],
    is_playing: bool,
    absent: tuple[int, ...],
    you: int,
) -> dict[str, Any]:
    may_confirm = proposal.seat != you or set(people) <= {you, *absent}
    slug, proposer = proposal.suspect, name_of(proposal.seat)
    return {slug: (slug, proposer, is_playing, may_confirm)}


def _caught(museum: Museum, caught: Slugs, culprits: int, **_: Any) -> dict[str, Any]:
    return {
        "prisoners": [museum.suspect[slug] for slug in caught],
        "at_large": culprits - len(caught),
    }


_NAMED = "game.case.named_culprits"
REGIONS = [
    Region("suspects-left", "games/suspects.jinja#count", f"game.suspects_left {_NAMED}"),
    Region(
        "tools",
        "games/suspects.jinja#tools",
        f"game.hand_is_open game.is_playing game.has_company {_NAMED}",
    ),
    ListRegion(
        "hand",
        "games/suspects.jinja#hand_card",
        "game.hand game.ruled_out game.put_away game.caught_in_hand game.reasons"
        f" game.marks game.case.search {_NAMED}",
        _hand,
    ),
    ListRegion(
        "open-hands",
        "games/suspects.jinja#open_hand",
        "game.open_hands game.caught",
        _open_hands,
        only_with="game.open_hands",
    ),
    ListRegion(
        "last-line-up",
        "games/suspects.jinja#accusable",
        "game.last_line_up game.caught",
        _last_line_up,
        only_with="game.last_line_up",
    ),
    Region(
        "arrest-footer",
        "games/suspects.jinja#arrest_footer",
        "game.can_accuse game.suspects_left game.is_too_soon_to_arrest",
    ),
    Region(
        "caught",
        "games/suspects.jinja#caught",
        "game.caught game.case.culprits game.ending",
        _caught,
    ),
    Region("custody", "games/suspects.jinja#custody", "game.caught game.case.culprits", _caught),
    ListRegion(
        "proposal",
        "games/suspects.jinja#proposal",
        "game.proposal game.people game.is_playing absent you",
        _proposal,
        only_with="game.proposal",
    ),
]
