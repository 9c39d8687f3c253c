import time

import pytest

from tabletop.live import loop, tables
from tests.support.api import ApiSeat


@pytest.fixture
def host(live, client):
    return ApiSeat.host(client, case="grand-opening")


@pytest.fixture
def guest(host):
    return host.invite()


@pytest.fixture
def peek():
    return lambda seat: loop.run(tables.read(seat.code))


@pytest.fixture
def later(monkeypatch):
    """Move this process's wall clock on."""

    def later(seconds):
        before = time.time
        monkeypatch.setattr(time, "time", lambda: before() + seconds)

    return later


@pytest.fixture
def outage(later):
    """A server has been running until now, and then none runs for this long."""

    def outage(seconds):
        loop.run(tables.uptime().beat())
        later(seconds)

    return outage
