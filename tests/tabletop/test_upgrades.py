"""Stored tables outlast changes to the rules."""

from dataclasses import replace as with_changes

import pytest
from django.test import Client

from tabletop.core import registry
from tabletop.core.codec import encode_table
from tabletop.core.engine import End, Refused
from tabletop.live import loop, tables, upkeep
from tabletop.live.cache import cached_tables
from tabletop.models import GameRecord, TableRecord
from tabletop.storage import Write
from tests.support.devices import code_in, post_live
from tests.support.lessons import plan


@pytest.fixture
def change_engine(monkeypatch):
    def change_engine(**changes):
        kind = registry.kind_of("museum")
        changed = with_changes(kind, engine=with_changes(kind.engine, **changes))
        monkeypatch.setitem(registry.kinds, "museum", changed)
        cached_tables.clear()

    return change_engine


@pytest.fixture
def refuse_all_but_end(change_engine):
    def apply(state, seat, move, moment):
        if not isinstance(move, End):
            raise Refused("stale")
        return rules(state, seat, move, moment)

    rules = registry.kind_of("museum").engine.apply
    return lambda: change_engine(apply=apply)


def overwrite(code, data, moves_ahead=1):
    revision = loop.run(tables.store().load(code)).revision
    loop.run(tables.store().save(Write(code, revision, revision + moves_ahead, data, None)))
    cached_tables.clear()


def test_a_table_loads_without_running_the_rules(host, refuse_all_but_end):
    host.move("start")
    for variant in (1, 2, 3):
        host.move("dial", shape="star", variant=variant)
    refuse_all_but_end()
    assert host.view()["codex"]["star"] == 3
    assert host.move("end")["phase"] == "lost"


@pytest.mark.parametrize(("is_refused", "star"), [(False, 2), (True, 0)])
def test_a_table_left_behind_its_log_by_the_first_version_opens(
    host, peek, refuse_all_but_end, is_refused, star
):
    host.move("start")
    behind = peek(host)
    for variant in (1, 2):
        host.move("dial", shape="star", variant=variant)
    overwrite(host.code, encode_table(behind), moves_ahead=0)
    if is_refused:
        refuse_all_but_end()
    assert (host.table()["version"], host.view()["codex"]["star"]) == (3, star)
    assert host.move("end")["phase"] == "lost"


def test_a_game_keeps_the_version_of_the_engine_that_dealt_it(host, change_engine):
    change_engine(version=7)
    host.move("start")
    change_engine(version=8)
    host.move("end")
    loop.run(upkeep.settle(host.code))
    assert GameRecord.objects.get().engine_version == 7


def test_an_unreadable_table_is_set_aside_and_breaks_no_page(live, client):
    good, bad = (code_in(client.post("/new/museum/")) for _ in range(2))
    for code in (good, bad):
        post_live(client, code, "start")
    table = loop.run(tables.read(bad))
    overwrite(bad, encode_table(table).replace(b'"crew":[', b'"crew":["loitering",'))

    home = client.get("/").text
    assert good in home and bad not in home
    assert client.get(f"/t/{bad}/").status_code == 410
    assert "loitering" in TableRecord.objects.get(code=bad).snapshot["table"]
    assert [code for code, _ in loop.run(tables.store().due(float("inf")))] == [good]
    assert bad not in client.get("/").text


def test_a_table_whose_deadline_cannot_be_settled_does_not_break_the_console(
    live, user, change_engine, later
):
    user.is_superuser = True
    user.save()
    (teacher := Client()).force_login(user)
    desk = plan(teacher)
    desk.begin(desk.admit(2))
    change_engine(apply=lambda *args: 1 / 0)
    later(3600)
    assert [table.stage for table in desk.room().tables] == ["lost"]
