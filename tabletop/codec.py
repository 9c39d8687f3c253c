"""Tables and log entries as bytes. Options and states get their types from the registry."""

from functools import lru_cache
from typing import Any

import msgspec
from msgspec.structs import astuple, replace

from tabletop.registry import kind_of
from tabletop.table import Fixture, Game, Table

encode = msgspec.json.Encoder().encode
_table_decoder = msgspec.json.Decoder(Table)


def deal_of(table: Table) -> Any:
    return table.game and table.game.state.deal


def encode_table(table: Table) -> bytes:
    """Without its game's deal, which is most of its size and is stored only once."""
    if game := table.game:
        table = replace(table, game=replace(game, state=replace(game.state, deal=None)))
    return encode(table)


def decode_table(data: bytes, deal: bytes, earlier: Table | None = None) -> Table:
    """An `earlier` copy of the table spares it reading the same deal again."""
    table = _table_decoder.decode(data)
    if (game := table.game) and earlier and earlier.game and earlier.game.id == game.id:
        game.state["deal"] = deal_of(earlier)
    elif game:
        game.state["deal"] = _decode_deal(table.fixture.game, deal)
    fixtures = tuple(map(_typed_fixture, table.programme.fixtures))
    return replace(
        table,
        programme=_share(replace(table.programme, fixtures=fixtures)),
        game=table.game and _typed_game(table.game, table.fixture),
        unarchived=tuple(
            replace(f, fixture=_typed_fixture(f.fixture), game=_typed_game(f.game, f.fixture))
            for f in table.unarchived
        ),
    )


def typed_state(game: str, state: Any) -> Any:
    return msgspec.convert(state, kind_of(game).engine.state_type, str_keys=True)


def _decode_deal(game: str, data: bytes) -> Any:
    deal = msgspec.json.decode(data, type=kind_of(game).engine.deal_type)
    return type(deal)(*map(_share, astuple(deal)))


def _share(value: Any) -> Any:
    """Tables play the same cases with the same cards, and need only one copy of each."""
    if type(value) is tuple:
        return tuple(map(_share, value))
    if type(value) is dict:
        return {key: _share(each) for key, each in value.items()}
    return _first_of_its_kind(value)


@lru_cache(maxsize=4096, typed=True)
def _first_of_its_kind(value: Any) -> Any:
    return value


def _typed_fixture(fixture: Fixture) -> Fixture:
    options_type = kind_of(fixture.game).engine.options_type
    return replace(fixture, options=msgspec.convert(fixture.options, options_type))


def _typed_game(game: Game, fixture: Fixture) -> Game:
    return replace(game, state=typed_state(fixture.game, game.state))
