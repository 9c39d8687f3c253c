"""Setting a case up."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from cases import content
from cases.content import COLOURS, CaseFile, Museum
from games.engine import evidence, scenes
from games.engine.state import HERRING, Card, Deal, Hidden, Member, Operator, Options, Room, State
from tabletop.core.dice import Dice
from tabletop.core.engine import Player, require

EXTRAS_FROM = 5  # Players.
MAX_ROOMS = 40  # Far more than a case sees, and the deal is stored with every game.
GUIDED_LINE_UP = 4


def case_for(museum: Museum, options: Options, devices: int) -> CaseFile:
    """The case as this table will play it. With no clock, there is no time to forfeit."""
    case = museum.case[options.solo_case if devices == 1 and options.solo_case else options.case]
    return replace(case, time_penalty=0) if options.seconds == 0 else case


def start(museum: Museum, options: Options, players: Sequence[Player], seed: str) -> State:
    case = case_for(museum, options, len(players))
    heads = sum(player.heads for player in players)
    require(case.solo or heads > 1, "unfit_for_solo")
    require(not case.blind_operator or len(players) > 1, "needs_two_devices")

    deal = _deal(museum, replace(case, briefing=""), options, heads, seed)
    slugs = Dice(seed, "hands").shuffled(card.slug for card in deal.cards)
    crew = tuple(
        Member(p.seat, p.heads, p.is_bot, hand=tuple(slugs[index :: len(players)]))
        for index, p in enumerate(players)
    )
    seconds = case.seconds if options.seconds is None else options.seconds
    state = State(
        deal,
        crew,
        Operator(crew[0].seat, 0),
        *scenes.hide(deal, 1),
        ends_at=seconds * options.extra_time or None,
        was_helped=options.assist or options.guided or any(p.is_bot for p in players),
    )
    for clue in case.free_clues:
        state = evidence.take(state, clue, museum.clue[clue].colour, is_free=True)
    return state


def _deal(museum: Museum, case: CaseFile, options: Options, heads: int, seed: str) -> Deal:
    dice = Dice(seed, "deal")
    cards, culprits = _line_up(museum, case, heads, dice)
    decks = []
    barcodes: dict[str, str] = {}
    for colour in COLOURS:
        clues = museum.clues_of(colour)
        slugs = [clue.slug for clue in clues]
        # Shuffled, so that a tile's bars say nothing until a clue is laid against them.
        barcodes.update(zip(slugs, dice.shuffled(clue.barcode for clue in clues), strict=True))
        herrings = [HERRING] if case.red_herrings or options.red_herrings else []
        decks.append(dice.shuffled([s for s in slugs if s not in case.free_clues] + herrings))
    if options.guided:
        # Whichever colour is picked, the first clue matches and clears everyone else.
        culprit = culprits[0]
        strangers = [card for card in cards if not set(card.traits) & set(culprit.traits)]
        cards = [*culprits, *strangers[: GUIDED_LINE_UP - 1]]
        decks = [sorted(deck, key=lambda clue: clue not in culprit.traits) for deck in decks]
    return Deal(
        seed=seed,
        case=case,
        options=replace(options, seen=()),
        # Sorted, because the order of the shuffle would give the culprits away.
        cards=tuple(sorted(cards)),
        culprits=tuple(culprits),
        decks=tuple(map(tuple, decks)),
        barcodes=barcodes,
        tiles=tuple(tuple(barcodes[trait] for trait in card.traits) for card in culprits),
        rooms=_rooms(museum, case, options, dice),
        team_agrees_hints=True,
        rooms_are_in_order=True,
    )


def _line_up(
    museum: Museum, case: CaseFile, heads: int, dice: Dice
) -> tuple[list[Card], list[Card]]:
    if case.named_culprits:
        named = [Card(slug, museum.suspect[slug].traits) for slug in case.named_culprits]
        return named, named
    pool = (s for s in museum.suspects if heads >= EXTRAS_FROM or not s.extra)
    cards = dice.shuffled(Card(s.slug, s.traits) for s in pool)[: case.line_up or None]
    return cards, cards[: case.culprits]


def _rooms(museum: Museum, case: CaseFile, options: Options, dice: Dice) -> tuple[Room, ...]:
    """First those that the table has not seen, then those that it saw longest ago."""
    turns = {options.first_room: -1} | {slug: turn for turn, slug in enumerate(options.seen, 1)}
    offered = dice.shuffled(museum.scenes_for(case, options.wing))
    offered.sort(key=lambda scene: turns.get(scene.slug, 0))
    return tuple(_room(scene, case.difficulty) for scene in offered[:MAX_ROOMS])


@lru_cache(maxsize=400)
def _room(scene: content.Scene, difficulty: content.Difficulty) -> Room:
    areas = scene.areas
    drawn_in = [Hidden(s.shape, s.variant, i) for i, s in enumerate(scene.spots) if s.shape]
    drawn_in.sort(key=lambda hidden: content.SHAPES.index(hidden.shape))
    candidates = (bytes(scene.candidates(shape, difficulty)) for shape in content.SHAPES)
    return Room(
        scene.slug,
        bytes(areas.index(spot.area) for spot in scene.spots),
        tuple(drawn_in),
        tuple(candidates) if scene.faces else (),
    )
