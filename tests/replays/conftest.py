import pytest
from django.test import Client

from accounts.devices import COOKIE, device_for
from accounts.models import User
from packs import releases
from tests.support.rehearsals import RELEASE, Rehearsal, seat_for


@pytest.fixture
def record_of(db, museum, monkeypatch):
    """Archive a short case: one failed scene, one clue and a lucky arrest."""
    monkeypatch.setitem(releases._loaded_releases, RELEASE, releases.LoadedRelease(RELEASE, museum))

    def record_of(*seats):
        game = Rehearsal(museum, *seats)
        game.search(wrong=2)
        game.clue("red")
        game.arrest()
        return game.archive()

    return record_of


@pytest.fixture
def teammate(db):
    return User.objects.create_user("bartholomew")


@pytest.fixture
def record(record_of, user, teammate):
    return record_of(
        seat_for(0, user), seat_for(1, teammate), seat_for(2, device=device_for("key"))
    )


@pytest.fixture
def url(record):
    return f"/replays/{record.id}/"


@pytest.fixture
def client_of():
    def client_of(user=None, key=None):
        client = Client()
        if user:
            client.force_login(user)
        if key:
            client.cookies[COOKIE] = key
        return client

    return client_of


@pytest.fixture
def player(client_of, user):
    return client_of(user)
