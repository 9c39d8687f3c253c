"""What version 0.1.0 stored opens whole. `make.py` made these files, with that version."""

import csv
import json
import re
from pathlib import Path

import httpx
import pytest
import redis

from tests.support.players import PASSWORD
from tests.support.servers import ON_DEMAND, Server, eventually, macguffin
from tests.support.services import Redis

HERE = Path(__file__).parent
FACTS = json.loads((HERE / "facts.json").read_text())


def fill_redis(url):
    with redis.Redis.from_url(url) as client:
        writers = {
            "hash": lambda key, value: client.hset(key, mapping=value),
            "list": lambda key, value: client.rpush(key, *value),
            "set": lambda key, value: client.sadd(key, *value),
            "zset": client.zadd,
        }
        for key, kind, value in json.loads((HERE / "redis.json").read_text()):
            writers[kind](key, value)


@pytest.fixture(params=["embedded", "redis"])
def site(request, tmp_path):
    macguffin(tmp_path, "restore", HERE / "backup.zip")
    url = ""
    if request.param == "redis":
        (tmp_path / "live.sqlite3").unlink()
        store = Redis().__enter__()
        request.addfinalizer(store.__exit__)
        fill_redis(url := store.url)
    server = Server(tmp_path, REDIS_URL=url, **ON_DEMAND)
    yield server
    server.stop()


def browser(site, **cookies):
    options = {"trust_env": False, "follow_redirects": True, "timeout": 20}
    return httpx.Client(base_url=site.url, cookies=cookies, headers={"Origin": site.url}, **options)


def submit(client, page, action=None, **fields):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get(page).text)[1]
    return client.post(action or page, data={"csrfmiddlewaretoken": token, **fields})


def signed_in(site, username):
    submit(client := browser(site), "/accounts/login/", login=username, password=PASSWORD)
    return client


def is_within(old, new):
    """Answers may have gained fields since."""
    if isinstance(old, dict):
        return all(key in new and is_within(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(is_within, old, new))
    return old == new


def check_games_in_mid_play(site):
    for game in FACTS["running"]:
        bearer, path = {"Authorization": f"Bearer {game['token']}"}, game["path"]
        table = site.http.get(path, headers=bearer).json()
        assert is_within({key: game[key] for key in ("version", "phase", "view")}, table)
        site.http.post(f"{path}moves/", json={"id": "last", "type": "end"}, headers=bearer)
        moves = site.http.get(f"{path}replay/", headers=bearer).json()["moves"]
        assert len(moves) == game["version"] + 1


def check_replays(site):
    mia = signed_in(site, "mia")
    for game in FACTS["replays"]:
        assert is_within(game["moves"], mia.get(f"/api/v1/replays/{game['id']}/").json()["moves"])
        assert mia.get(f"/replays/{game['id']}/?step=2").status_code == 200


def check_reports(teacher):
    for lesson, lines in FACTS["reports"].items():
        export = teacher.get(f"/reports/lessons/{lesson}/?export=pupils.csv").content
        rows = csv.DictReader(export.decode("utf-8-sig").splitlines())
        parts = {f"{r['Given name']} {r['Family name']}".strip(): r["Joining in %"] for r in rows}
        assert parts == {name: str(figures[-1]) for name, _, figures in lines}
    [homework] = teacher.get(f"/api/v1/classes/{FACTS['class']}/homework/").json()["results"]
    assert [work["is_won"] for work in homework["handed_in"]] == [True]
    assert homework["title"] == "The Opening"


def check_that_old_cookies_lose_their_seats(site):
    page, lesson = FACTS["browser"]["page"], FACTS["open_lesson"]
    for code, held in ((page.split("/")[-2], FACTS["browser"]), (lesson["code"], lesson)):
        left_behind = browser(site, device=held["device_cookie"])
        eventually(lambda: left_behind.post(f"/live/{code}/ping").status_code == 403)  # noqa: B023
    assert 'id="screen"' in signed_in(site, "mia").get(page).text


def check_the_open_lesson(site, teacher):
    lesson, ada = FACTS["open_lesson"], browser(site)
    submit(ada, "/card/", code=lesson["card"])
    assert "Eyes up!" in submit(ada, lesson["door"], f"{lesson['door']}enter/").text
    console = f"/lessons/{lesson['id']}/"
    submit(teacher, console, f"{console}all/resume/")
    moved = ada.post(f"/live/{lesson['code']}/moves", data={"id": "new", "type": "show_hand"})
    assert moved.status_code == 204
    submit(teacher, console, f"{console}end/")
    export = teacher.get(f"/reports/lessons/{lesson['id']}/?export=games.csv").text
    assert len(export.splitlines()) == 1 + 3


def test_a_released_installation_opens_whole(site):
    check_games_in_mid_play(site)
    check_replays(site)
    check_reports(teacher := signed_in(site, "okafor"))
    check_that_old_cookies_lose_their_seats(site)
    check_the_open_lesson(site, teacher)

    starter = (
        "from packs.models import Pack; print(Pack.objects.get(slug='museum').current.content)"
    )
    assert "'face'" in site.shell(starter)

    count = "from packs.models import Release as R; print(R.objects.count())"
    releases = site.shell(count)
    macguffin(site.home, "import_pack", HERE / "pack.zip")
    assert site.shell(count) == releases
