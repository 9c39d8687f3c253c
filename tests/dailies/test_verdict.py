import time

from packs.releases import load_release
from tabletop.core.moves import Rematch
from tabletop.live import loop, tables
from tests.support.screens import words_at


def verdict_of(player):
    table = loop.run(tables.read(player.code))
    return words_at(table, load_release(table.spec.release).content, 0, time.time())


def test_a_second_try_is_told_why_it_is_unranked(browser):
    player = browser().start()
    player.solve()
    assert "unranked" not in verdict_of(player)
    player.move(Rematch())
    player.solve()
    assert "Only the first try at a daily counts." in verdict_of(player)


def test_a_late_try_is_told_why_it_is_unranked(browser, monkeypatch):
    player = browser().start("mansion")
    later = time.time() + 86_400
    monkeypatch.setattr(time, "time", lambda: later)
    player.move({"type": "end"})
    assert "after the daily’s day was over" in verdict_of(player)
