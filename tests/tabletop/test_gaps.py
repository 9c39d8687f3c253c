"""Time in which no server ran is not play time."""

import signal
import time

import pytest

from tabletop.live import loop, tables, upkeep
from tabletop.live.uptime import GAP_SECONDS, Uptime
from tabletop.models import GameRecord
from tests.support.api import ApiSeat


def test_a_timed_game_comes_back_paused_where_it_stood_and_ranked(host, peek, outage, later):
    before = host.move("start")["view"]["seconds_left"]
    outage(3600)
    later(5)
    table = host.table()
    assert (table["paused"], table["phase"]) == (True, "searching")
    assert host.move("resume")["view"]["seconds_left"] == pytest.approx(before, abs=8)
    host.move("arrest", suspect=peek(host).game.state.deal.culprits[0].slug)
    loop.run(upkeep.settle(host.code))
    assert GameRecord.objects.get().ranked


def test_a_short_gap_counts_as_play(host, outage):
    before = host.move("start")["view"]["seconds_left"]
    outage(GAP_SECONDS / 2)
    assert not host.table()["paused"] and host.view()["seconds_left"] <= before - 4


def test_a_clockless_game_plays_on_without_the_lost_time(live, client, peek, outage):
    host = ApiSeat.host(client, seconds=0)
    host.move("start")
    outage(600)
    assert not host.table()["paused"] and peek(host).elapsed(time.time()) < 30


def test_a_deadline_that_passed_before_the_gap_still_counts(live, client, outage, later):
    host = ApiSeat.host(client, seconds=5)
    host.move("start")
    later(6)
    outage(600)
    assert host.table()["phase"] == "last_chance"


def test_a_players_own_pause_is_not_made_longer_or_shorter(host, outage):
    host.move("start")
    before = host.move("pause")["view"]["seconds_left"]
    outage(600)
    assert host.move("resume")["view"]["seconds_left"] == pytest.approx(before, abs=1)


def test_setting_the_clock_back_changes_no_time(host, peek, outage, later):
    host.move("start")
    later(20)
    outage(-120)
    assert not host.table()["paused"]
    host.move("arrest", suspect=peek(host).game.state.deal.culprits[0].slug)
    loop.run(upkeep.settle(host.code))
    assert 20 <= GameRecord.objects.get().seconds < 30


def test_a_table_opened_after_a_gap_ignores_it(live, client, outage):
    outage(600)
    assert not ApiSeat.host(client).move("start")["paused"]


def test_another_process_running_means_no_gap(host, later):
    host.move("start")
    loop.run(tables.uptime().beat())
    other = Uptime(tables.store())
    for _ in range(4):
        later(GAP_SECONDS / 2)
        loop.run(other.beat())
    assert not host.table()["paused"]


def test_a_running_game_is_restored_paused(host, peek, later):
    host.move("start")
    loop.run(upkeep.evict(peek(host)))
    later(86_400)
    assert (host.table()["paused"], host.table()["phase"]) == (True, "searching")


def test_a_server_that_was_asleep_pauses_its_games(launch):
    server = launch()
    host = ApiSeat.host(server.http, seconds=GAP_SECONDS)
    host.move("start")
    server.process.send_signal(signal.SIGSTOP)
    time.sleep(GAP_SECONDS + 1)
    server.process.send_signal(signal.SIGCONT)
    assert (host.table()["paused"], host.table()["phase"]) == (True, "searching")
