"""Phrases, chat and pointing. They sit beside the game, and stay out of its log."""

from functools import lru_cache
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from tabletop.core.engine import Malformed, Refused, Voice, require
from tabletop.core.names import tidy
from tabletop.core.registry import kind_of
from tabletop.core.rules.playing import note_activity
from tabletop.core.table import Pointer, Remark, Role, Seat, Table

MAX_TEXT = 200
MAX_REMARKS = 20
Thousandths = Annotated[int, Meta(ge=0, le=1000)]


class Talk(Struct, frozen=True):
    phrase: str = ""
    text: Annotated[str, Meta(max_length=MAX_TEXT)] = ""
    x: Thousandths | None = None
    y: Thousandths | None = None
    everyone: bool = False  # Speak beyond one's own team.


def voice_of(table: Table, seat: Seat) -> Voice:
    if table.running is None or seat.role is not Role.PLAYER:
        return Voice()
    return kind_of(table.spec.game).engine.voice(table.running.state, seat.number)


def talk(table: Table, device: str, said: Talk, now: float) -> Table:
    if (seat := table.seat_of(device)) is None:
        raise Refused("no_seat")
    require(seat.role is Role.PLAYER, "players_only")
    table = note_activity(table, seat.number, now)
    if said.x is not None and said.y is not None:
        others = (pointer for pointer in table.pointers if pointer.seat != seat.number)
        return replace(table, pointers=(*others, Pointer(now, seat.number, said.x, said.y)))

    voice = voice_of(table, seat)
    require(voice.words, "silence")
    channel = "" if said.everyone else voice.channel
    if said.phrase in kind_of(table.spec.game).phrases:
        remark = Remark(now, seat.number, channel, phrase=said.phrase)
    elif text := tidy(said.text):
        require(table.free_chat and not seat.has_pupil, "chat_off")
        remark = Remark(now, seat.number, channel, text=text)
    else:
        raise Malformed("Send a known `phrase`, some `text`, or `x` and `y`.")
    return replace(table, remarks=(*table.remarks, remark)[-MAX_REMARKS:])


def heard_by(remarks: tuple[Remark, ...], seat: Seat, channel: str) -> tuple[Remark, ...]:
    # Anybody may be in the room with a stage.
    return _heard(remarks, channel, seat.has_pupil or seat.is_stage) if seat.is_admitted else ()


@lru_cache(maxsize=1024)
def _heard(remarks: tuple[Remark, ...], channel: str, no_text: bool) -> tuple[Remark, ...]:
    return tuple([r for r in remarks if r.channel in ("", channel) and not (r.text and no_text)])
