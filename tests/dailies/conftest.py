from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.engine import moves
from tabletop.live import loop, tables, upkeep
from tabletop.live.dispatch import dispatch
from tests.support.devices import device_of


class FirstChoice:
    def choice(self, items):
        return items[0]


class Browser(Client):
    """One device, which plays dailies through the pages and the table's dispatch."""

    def start(self, game="museum", **form):
        self.code = self.post(f"/daily/{game}/play/", form).url.split("/")[-2]
        return self

    @property
    def state(self):
        return loop.run(tables.read(self.code)).game.state

    def move(self, move):
        loop.run(dispatch(self.code, device_of(self), move))
        loop.run(upkeep.settle(self.code))

    def solve(self):
        self.move(moves.Arrest(self.state.deal.culprits[0].slug))

    def sign_in(self, user):
        user.set_password("a long password")
        user.save()
        self.post("/accounts/login/", {"login": user.username, "password": "a long password"})
        assert self.session["_auth_user_id"] == str(user.pk)

    def card(self, game="museum", path="/daily/"):
        return next(c for c in self.get(path).context["cards"] if c["kind"].slug == game)


@pytest.fixture
def browser(live, monkeypatch):
    # Whatever the day, the case is one that a single arrest solves.
    monkeypatch.setattr("games.daily.WEEK", ["easy"] * 7)
    monkeypatch.setattr("dailies.services.Dice", lambda seed: FirstChoice())

    def browser(user=None):
        browser = Browser()
        if user:
            browser.force_login(user)
        return browser

    return browser


@pytest.fixture
def tomorrow(monkeypatch):
    def tomorrow():
        later = timezone.now() + timedelta(days=1)
        monkeypatch.setattr(timezone, "now", lambda: later)

    return tomorrow
