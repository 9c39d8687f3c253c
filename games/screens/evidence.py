"""Choosing a clue, laying it against the culprit tiles, and the board that remembers them."""

from typing import Any

from cases import labels
from cases.content import COLOURS, CaseFile, Colour, Museum, Suspect
from games.engine.deduction import is_settled, tiles_left
from games.engine.state import Drawn, Phase
from tabletop.rendering.regions import Region
from tabletop.rendering.screen import Names, name_of

Tiles = tuple[tuple[str, ...], ...]


def _choice(
    museum: Museum,
    phase: Phase,
    deck_sizes: tuple[int, ...],
    drawn: tuple[Drawn, ...],
    tiles: Tiles,
    suggestions: tuple[tuple[int, Colour], ...],
    names: Names,
    **_: Any,
) -> dict[str, Any]:
    if phase is not Phase.CHOOSING_CLUE:
        return {}
    seen = {tile.clue for tile in drawn}
    decks = [
        {
            "colour": colour,
            "label": labels.COLOURS[colour],
            "left": left,
            "unseen": [clue for clue in museum.clues_of(colour) if clue.slug not in seen],
            "is_settled": is_settled(colour, drawn, len(tiles)),
            "backers": [name_of(names, seat) for seat, choice in suggestions if choice == colour],
        }
        for colour, left in tiles_left(deck_sizes, drawn).items()
    ]
    return {"decks": decks}


def _latest(
    museum: Museum, drawn: tuple[Drawn, ...], tiles: Tiles, case: CaseFile
) -> dict[str, Any]:
    if not drawn:
        return {}
    shown = drawn if drawn[-1].is_free else drawn[-1:]
    return {
        "comparisons": [
            {
                "tile": tile,
                "clue": museum.clue.get(tile.clue),
                "culprits": [
                    (_culprit(museum, case, index), bars[COLOURS.index(tile.colour)], matches)
                    for index, (bars, matches) in enumerate(zip(tiles, tile.matches, strict=False))
                ],
            }
            for tile in shown
        ]
    }


def _board(
    museum: Museum, drawn: tuple[Drawn, ...], tiles: Tiles, case: CaseFile
) -> dict[str, Any]:
    rows = [
        {
            "suspect": _culprit(museum, case, index),
            "cells": [
                {
                    "colour": colour,
                    "barcode": barcode,
                    "clues": [
                        (museum.clue[tile.clue], tile.matches[index])
                        for tile in drawn
                        if tile.colour == colour and tile.matches
                    ],
                }
                for colour, barcode in zip(COLOURS, bars, strict=True)
            ],
        }
        for index, bars in enumerate(tiles)
    ]
    found = {tile.clue for tile in drawn}
    return {
        "colours": [(c, labels.COLOURS[c], is_settled(c, drawn, len(tiles))) for c in COLOURS],
        "rows": rows,
        "required": [(museum.clue[slug], slug in found) for slug in case.required_clues],
    }


def _culprit(museum: Museum, case: CaseFile, index: int) -> Suspect | None:
    return museum.suspect[case.named_culprits[index]] if case.named_culprits else None


_EVIDENCE = "game.drawn game.tiles game.case"
REGIONS = [
    Region(
        "choice",
        "games/evidence.html#choice",
        "game.phase game.deck_sizes game.drawn game.tiles game.suggestions game.is_playing"
        " game.people names",
        _choice,
    ),
    Region("latest-clue", "games/evidence.html#latest", _EVIDENCE, _latest),
    Region("board", "games/evidence.html#board", _EVIDENCE, _board),
    Region(
        "clue-list",
        "games/reference.html#clues",
        "kind",
        lambda museum, **_: {
            "colours": [(c, labels.COLOURS[c], museum.clues_of(c)) for c in COLOURS]
        },
    ),
]
