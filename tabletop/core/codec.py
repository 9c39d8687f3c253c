"""Tables and log entries as bytes. Options and states get their types from the registry."""

from functools import lru_cache
from typing import Any

import msgspec
from msgspec.structs import astuple, replace

from tabletop.core.engine import Malformed
from tabletop.core.registry import kind_of
from tabletop.core.table import Game, GameSpec, Table

encode = msgspec.json.Encoder().encode
_table_decoder = msgspec.json.Decoder(Table)


class UnreadableTable(Exception):
    """It is damaged, or its game is no longer installed, or no longer has a state of that shape."""


def deal_of(table: Table) -> Any:
    return table.game and table.game.state.deal


def encode_table(table: Table) -> bytes:
    """Without its game's deal, which is most of its size and is stored only once."""
    if game := table.game:
        table = replace(table, game=replace(game, state=replace(game.state, deal=None)))
    return encode(table)


def decode_table(data: bytes, deal: bytes, earlier: Table | None = None) -> Table:
    """An `earlier` copy of the table spares it reading the same deal again."""
    try:
        return _decode_table(data, deal, earlier)
    except (msgspec.DecodeError, UnicodeError, Malformed) as error:
        raise UnreadableTable from error


def _decode_table(data: bytes, deal: bytes, earlier: Table | None) -> Table:
    table = _table_decoder.decode(data)
    if (game := table.game) and earlier and earlier.game and earlier.game.id == game.id:
        game.state["deal"] = deal_of(earlier)
    elif game:
        game.state["deal"] = _decode_deal(table.spec.game, deal)
    specs = tuple(map(_typed_spec, table.playlist.specs))
    return replace(
        table,
        playlist=_share(replace(table.playlist, specs=specs)),
        game=table.game and _typed_game(table.game, table.spec),
        unarchived=tuple(
            replace(f, spec=_typed_spec(f.spec), game=_typed_game(f.game, f.spec))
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
    return _interned(value)


@lru_cache(maxsize=4096, typed=True)
def _interned(value: Any) -> Any:
    return value


def _typed_spec(spec: GameSpec) -> GameSpec:
    options_type = kind_of(spec.game).engine.options_type
    return replace(spec, options=msgspec.convert(spec.options, options_type))


def _typed_game(game: Game, spec: GameSpec) -> Game:
    return replace(game, state=typed_state(spec.game, game.state))
