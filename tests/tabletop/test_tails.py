from tabletop.core.codec import decode_table
from tabletop.live import loop, tables
from tabletop.live.cache import cached_table
from tabletop.storage import MAX_TAIL, tails


def tail_length(code):
    """Having checked that the store gives back just what this process wrote."""
    stored = loop.run(tables.store().load(code))
    assert tails.restore(stored) == cached_table(code).table
    return stored.revision - decode_table(stored.table, stored.deal).revision


def test_a_run_of_moves_is_stored_as_a_tail_that_never_outgrows_a_load(host, guest):
    held, lengths = cached_table(host.code), []
    host.move("start")
    for turn in range(3 * MAX_TAIL):
        seat, move = (host, "dial") if turn % 3 else (guest, "call_out")
        seat.move(move, shape="star", variant=turn % 6)
        lengths.append(tail_length(held.table.code))
    assert set(lengths) == set(range(MAX_TAIL + 1))


def test_whatever_the_log_does_not_say_is_stored_with_the_whole_table(host, guest, later):
    held = cached_table(host.code)
    host.move("start")
    for change in ("pause", "resume", "leave", "return"):
        guest.move(change)
        assert tail_length(held.table.code) == 0
    later(20)  # So that the next move renews its seat's lease.
    host.move("dial", shape="star", variant=1)
    assert tail_length(held.table.code) == 0
    host.move("end")
    assert tail_length(held.table.code) == 0
