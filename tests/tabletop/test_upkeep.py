"""Deadlines, archiving and shelving, with a clock that the test turns."""

import pytest
from django.db import DatabaseError

from accounts.models import Result
from tabletop.core.logs import steps
from tabletop.core.moves import PauseGame, Resume
from tabletop.live import loop, tables, upkeep
from tabletop.live.dispatch import SYSTEM, dispatch
from tabletop.models import GameRecord
from tabletop.results import archive
from tests.support.api import ApiSeat


def settle(seat):
    loop.run(upkeep.settle(seat.code))


def test_a_late_move_meets_the_deadline_even_if_nothing_else_has(host, later):
    host.move("start")
    later(541)
    assert host.attempt("dial", shape="star", variant=1).json()["code"] == "time_is_up"
    assert (host.table()["phase"], host.view()["seconds_left"]) == ("last_chance", 0)


def test_a_missing_connection_alone_changes_nothing_but_offers_moves(host, guest, later):
    host.move("start")
    later(60)
    assert not guest.view()["operator"] and len(guest.view()["hand"]) == 14
    assert guest.move("pass_codex")["view"]["operator"]
    guest.move("make_host", seat=guest.number)
    assert len(guest.move("excuse", seat=host.number)["view"]["hand"]) == 28


@pytest.mark.parametrize("by_teacher", [True, False])
def test_a_pause_stops_the_clock_and_only_a_players_costs_the_ranking(
    host, later, peek, by_teacher
):
    picture = host.move("start")["view"]["scene"]
    loop.run(dispatch(host.code, SYSTEM, PauseGame())) if by_teacher else host.move("pause")
    later(1000)
    assert host.view()["scene"] is None
    assert host.client.get(picture).status_code == 404
    assert host.refusal("check") == "paused"
    loop.run(dispatch(host.code, SYSTEM, Resume()))
    assert host.view()["seconds_left"] > 480
    assert peek(host).game.ranked == by_teacher


def test_games_played_back_to_back_are_each_archived_once_with_their_own_log(host, guest, peek):
    host.move("start")
    host.move("end")
    host.move("rematch")
    host.move("dial", shape="star", variant=1)
    host.move("end")
    table = peek(host)
    archive.archive(host.code, table.unarchived[0], loop.run(tables.store().history(host.code))[0])
    settle(host)
    settle(host)
    first, second = GameRecord.objects.order_by("finished_at")
    assert [(len(r.log), r.attempt) for r in (first, second)] == [(2, 1), (3, 2)]
    assert list(steps("museum", second.log))[-1].state == table.game.state
    assert Result.objects.count() == 4
    assert loop.run(tables.store().history(host.code)).entries == []


def test_the_live_store_keeps_a_game_until_sql_has_it(host, peek, monkeypatch):
    def fail(*args, **kwargs):
        raise DatabaseError

    host.move("start")
    host.move("end")
    with monkeypatch.context() as patch, pytest.raises(DatabaseError):
        patch.setattr(Result.objects, "bulk_create", fail)
        settle(host)
    assert peek(host).unarchived and not GameRecord.objects.exists()
    settle(host)
    assert len(GameRecord.objects.get().log) == 2


def test_an_idle_table_is_evicted_and_carries_on_days_later(live, client, later):
    host = ApiSeat.host(client, seconds=0)
    host.move("start")
    host.move("dial", id="once", shape="star", variant=4)
    later(3 * 24 * 3600)
    settle(host)
    assert loop.run(tables.store().load(host.code)) is None
    assert host.view()["codex"]["star"] == 4
    assert host.move("dial", id="once", shape="star", variant=1)["version"] == 2
    host.move("end")
    assert len(host.get("replay/").json()["moves"]) == 3


def test_a_table_that_the_store_has_lost_says_so_and_counts_against_nobody(host, peek):
    host.move("start")
    loop.run(tables.store().drop(host.code, peek(host).revision))
    answer = host.get()
    assert (answer.status_code, answer.json()["code"]) == (410, "table_lost")
    assert not Result.objects.exists()
