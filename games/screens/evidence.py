"""Choosing a clue, laying it against the culprit tiles, and the board that remembers them."""

from typing import Any

from cases import labels
from cases.content import COLOURS, CaseFile, Colour, Museum, Suspect
from games.engine.deduction import is_settled, tiles_left
from games.engine.state import Drawn, Phase
from tabletop.rendering.placeholders import name_of
from tabletop.rendering.regions import ListRegion, Region

Tiles = tuple[tuple[str, ...], ...]


def _decks(
    museum: Museum,
    phase: Phase,
    deck_sizes: tuple[int, ...],
    drawn: tuple[Drawn, ...],
    tiles: Tiles,
    suggestions: tuple[tuple[int, Colour], ...],
    is_playing: bool,
    has_company: bool,
) -> dict[str, Any]:
    if phase is not Phase.CHOOSING_CLUE:
        return {}
    return {
        colour: (
            colour,
            left,
            frozenset([tile.clue for tile in drawn if tile.colour == colour]),
            is_settled(colour, drawn, len(tiles)),
            tuple([name_of(seat) for seat, choice in suggestions if choice == colour]),
            is_playing,
            has_company,
        )
        for colour, left in tiles_left(deck_sizes, drawn).items()
    }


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
    Region("choice", "games/evidence.jinja#choice", "game.phase game.is_playing"),
    ListRegion(
        "decks",
        "games/evidence.jinja#deck",
        "game.phase game.deck_sizes game.drawn game.tiles game.suggestions game.is_playing"
        " game.has_company",
        _decks,
    ),
    Region("latest-clue", "games/evidence.jinja#latest", _EVIDENCE, _latest),
    Region("board", "games/evidence.jinja#board", _EVIDENCE, _board),
]
