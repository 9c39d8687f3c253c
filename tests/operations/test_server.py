"""The server set-up: PostgreSQL, Redis, two web processes and a worker, behind nginx."""

import json
import ssl
import subprocess
from contextlib import ExitStack

import httpx
import redis

from tests.support.api import ApiSeat
from tests.support.servers import MACGUFFIN, environment, eventually, free_port, macguffin
from tests.support.services import Nginx, PgBouncer, PostgreSQL
from tests.support.streams import live_post, stream_of


def test_a_laptops_games_move_to_a_server_and_carry_on_there(
    launch, tmp_path, redis_url, postgres_url
):
    laptop = launch()
    host = ApiSeat.host(laptop.http, seconds=0)
    guest = host.invite()
    host.move("start")
    host.move("end")
    finished = host.get("replay/").json()
    host.move("rematch")
    host.move("dial", shape="star", variant=4)
    laptop.shell("from accounts.models import User; User.objects.create_user('zoë')")
    laptop.kill()
    dump = tmp_path / "everything.jsonl"
    macguffin(tmp_path, "export_database", dump)

    nginx = Nginx()
    settings = {"REDIS_URL": redis_url, "DATABASE_URL": postgres_url, "MACGUFFIN_URL": nginx.url}
    settings["MACGUFFIN_LOG"] = "json"
    macguffin(tmp_path, "import_database", dump, **settings)
    assert "no issues" in macguffin(tmp_path, "check", "--deploy", **settings)
    webs = [launch(command="web", **settings) for _ in range(2)]
    new_user = "User.objects.create_user('bo'); print(*User.objects.order_by('pk'))"
    assert webs[0].shell(f"from accounts.models import User; {new_user}") == "zoë bo"

    with ExitStack() as running:
        worker = subprocess.Popen([MACGUFFIN, "worker"], env=environment(tmp_path, **settings))
        running.callback(worker.wait)
        running.callback(worker.kill)
        running.enter_context(nginx.in_front_of([web.port for web in webs]))
        trust = ssl.create_default_context(cafile=nginx.certificate)
        public = running.enter_context(
            httpx.Client(base_url=nginx.url, verify=trust, trust_env=False, timeout=20)
        )

        # Seats on different processes see each other's moves, and so does a stream through nginx.
        host.client, guest.client = webs[0].http, webs[1].http
        with stream_of(guest) as direct:
            guest.client = public
            with stream_of(guest) as proxied:
                version, snapshot = direct.next()
                assert 'data-variant="4"' in snapshot
                live_post(host, id="a", type="dial", shape="star", variant="2")
                assert 'data-variant="2"' in direct.up_to(version + 1)
                assert 'data-variant="2"' in proxied.up_to(version + 1)

        host.client = public
        host.move("end")
        assert [m["type"] for m in host.get("replay/").json()["moves"]][1:] == [
            "dial",
            "dial",
            "end",
        ]
        logs = "from tabletop.models import GameRecord as G; print(*G.objects.values_list('pk'))"
        assert finished["id"] in webs[0].shell(logs)

        # The worker takes the alarms that the web processes set.
        broker = running.enter_context(redis.Redis.from_url(redis_url))
        eventually(lambda: broker.llen("celery") == 0, seconds=60)

        page = public.get("/")
        assert page.headers["Strict-Transport-Security"] == "max-age=31536000"
        assert "Secure" in page.headers["Set-Cookie"]
        assert public.get("/static/css/theme.css").is_success

        broker.flushall()
        assert "does not count against anyone" in public.get(f"/t/{host.code}/").text

    lines = [json.loads(line) for web in webs for line in web.log.read_text().splitlines()]
    assert any(line["message"].startswith("Archived museum game") for line in lines)


def test_nginx_logs_no_link_when_a_request_fails():
    nginx = Nginx()
    with nginx.in_front_of([free_port()]):
        trust = ssl.create_default_context(cafile=nginx.certificate)
        answer = httpx.get(f"{nginx.url}/setup/s3cret/", verify=trust, trust_env=False)
        assert answer.status_code == 502
        assert "s3cret" not in (nginx.folder / "log").read_text()


def test_large_tables_can_be_read_through_pgbouncer(tmp_path):
    with PostgreSQL() as postgres, PgBouncer(postgres) as pooler:
        macguffin(tmp_path, "migrate", DATABASE_URL=pooler.url)
        macguffin(tmp_path, "export_database", tmp_path / "all.jsonl", DATABASE_URL=pooler.url)
    assert "Curator" in (tmp_path / "all.jsonl").read_text()
