"""Makes this folder's data. Run it in a checkout of the released version, with Redis installed:

MACGUFFIN_HOME=$(mktemp -d) MACGUFFIN_HOSTS=testserver OUT=... macguffin shell < make.py
"""

import json
import os
from pathlib import Path

import redis
from django.core.management import call_command
from django.test import Client
from tabletop.stores import Write
from tabletop.stores.redis import RedisStore

from accounts.models import User
from accounts.tokens import issue_token
from classroom.reports import building
from classroom.services.classes import create_class
from classroom.services.pupils import add_pupils
from packs.transfer import import_pack
from tabletop.live import loop, tables
from tests.support.api import ApiSeat, post
from tests.support.classes import NAMES, make_homework, make_teacher, sign_in, url
from tests.support.lessons import CASE, Child, plan
from tests.support.parcels import small_parcel
from tests.support.players import PASSWORD
from tests.support.services import Redis


def play_lesson(desk, children):
    desk.begin(children)
    for moves, child in enumerate(children[:2]):
        for _ in range(1 + 2 * moves):
            child.move("show_hand")


def figures(report):
    return [
        [line.subject.title, line.tally.cut_short, [figure.value for figure in line.figures]]
        for line in report.by_person
    ]


def with_token(key, game, **options):
    body, headers = {"game": game, "options": options}, {"Authorization": f"Token {key}"}
    return ApiSeat(Client(), post(Client(), "/api/v1/tables/", body, headers))


def guess(seat):
    seat.move("guess", suspect="amber", method="pushed-down-the-stairs", **rest_of_guess(seat))


def rest_of_guess(seat):
    categories = Client().get("/api/v1/packs/mansion/").json()["content"]["deck"]["categories"]
    return {each["slug"]: each["cards"][0]["slug"] for each in categories[2:]}


def dump_in_redis(file):
    with Redis() as server, redis.Redis.from_url(server.url, decode_responses=True) as client:
        source, store = tables.store(), RedisStore(server.url)
        for code, due in loop.run(source.due(float("inf"))):
            stored, history = loop.run(source.load(code)), loop.run(source.history(code))
            write = Write(code, 0, stored.revision, stored.table, due, *history, deal=stored.deal)
            loop.run(store.save(write))
        readers = {
            "hash": client.hgetall,
            "list": lambda key: client.lrange(key, 0, -1),
            "set": lambda key: sorted(client.smembers(key)),
            "zset": lambda key: dict(client.zrange(key, 0, -1, withscores=True)),
        }
        keys = {key: client.type(key) for key in sorted(client.keys())}
        file.write_text(json.dumps([[k, kind, readers[kind](k)] for k, kind in keys.items()]))


def make(out):
    call_command("prepare", verbosity=0)
    teacher, mia = make_teacher("okafor", PASSWORD), User.objects.create_user("mia", None, PASSWORD)
    school_class = create_class(teacher, name="Owls")
    pupils = add_pupils(school_class, NAMES[:3])
    (console := Client()).force_login(teacher)

    reports = {}
    for desk in (plan(console, school_class, [CASE]), plan(console, None, [CASE])):
        lesson = desk.lesson
        play_lesson(desk, [Child(lesson, p if lesson.school_class else None) for p in pupils])
        console.post(f"{desk.base}end/")
        reports[lesson.pk] = figures(building.lesson_report(lesson))
    homework, ada = make_homework(school_class, activity=CASE), sign_in(pupils[0])
    code = ada.post(url("play_homework", homework)).url.split("/")[-2]
    seat = ApiSeat.__new__(ApiSeat)
    seat.client, seat.path = ada, f"/api/v1/tables/{code}/"
    seat.headers = {"Authorization": f"Bearer {ada.cookies['device'].value}"}
    seat.move("start")
    seat.move("arrest", suspect=loop.run(tables.read(code)).game.state.deal.culprits[0].slug)
    seat.get("replay/")

    desk = plan(console, school_class, [CASE])
    play_lesson(desk, children := [Child(desk.lesson, pupil) for pupil in pupils])
    desk.order("pause")

    key, replays, running = issue_token(mia, "bot", may_play=True), [], []
    for is_finished in (True, False):
        museum = with_token(key, "museum", case="grand-opening", seconds=0)
        mansion = with_token(key, "mansion", opponent="solo")
        for seat in (museum, mansion):
            seat.move("start")
        for variant in (1, 2, 3):
            museum.move("dial", shape="star", variant=variant)
        guess(mansion)
        for seat in (museum, mansion):
            if is_finished:
                seat.move("end")
                replays.append(
                    {"path": seat.path, "token": seat.token, **seat.get("replay/").json()}
                )
            else:
                running.append({"path": seat.path, "token": seat.token, **seat.table()})
    (browser := Client()).force_login(mia)
    in_browser = [browser.post("/new/museum/").url for _ in range(2)]

    import_pack(small_parcel("mansion", "our-deck", "Our deck"), owner=teacher)
    call_command("export_pack", "our-deck", out / "pack.zip")
    call_command("backup", out / "backup.zip")
    dump_in_redis(out / "redis.json")
    facts = {
        "reports": reports,
        "class": school_class.pk,
        "open_lesson": {
            "id": desk.lesson.pk,
            "door": desk.lesson.door,
            "code": children[0].code,
            "card": pupils[0].card_code,
            "device_cookie": children[0].client.cookies["device"].value,
        },
        "browser": {"page": in_browser[0], "device_cookie": browser.cookies["device"].value},
        "running": running,
        "replays": replays,
    }
    (out / "facts.json").write_text(json.dumps(facts, indent=1))


make(Path(os.environ["OUT"]))
