"""`macguffin play`, as it comes."""

import re
import shutil
import signal
import socket
import sqlite3
import stat
from contextlib import ExitStack, closing

import httpx

from tests.support.api import ApiSeat
from tests.support.servers import MACGUFFIN
from tests.support.streams import stream_of


def test_it_is_safe_as_it_comes(server):
    assert stat.S_IMODE((server.home / "secret-key").stat().st_mode) == 0o600
    assert "URLconf" not in server.http.get("/no/such/page").text
    assert server.http.get("/", headers={"Host": "elsewhere.example"}).status_code == 400
    assert "default-src 'self'" in server.http.get("/").headers["Content-Security-Policy"]


def test_a_game_survives_a_kill_and_ctrl_c_stops_it_with_streams_open(launch):
    server = launch()
    printed = server.log.read_text()
    assert f"{server.url}/" in printed
    assert server.http.get(re.search(r"/setup/\w+/", printed)[0]).status_code == 200

    host = ApiSeat.host(server.http)
    host.move("start")
    host.move("dial", shape="star", variant=3)
    server.kill()
    server.start()
    assert host.view()["codex"]["star"] == 3

    with stream_of(host) as events:
        events.next()
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(30) == 0


def test_sigterm_leaves_the_main_database_file_whole(launch, tmp_path):
    server = launch()
    code = ApiSeat.host(server.http).code
    server.process.terminate()
    server.process.wait(30)
    alone = shutil.copy(server.home / "macguffin.sqlite3", tmp_path / "alone.sqlite3")
    with closing(sqlite3.connect(alone)) as database:
        assert (code,) in database.execute("SELECT code FROM tabletop_tablerecord")


def test_it_outgrows_a_macs_open_file_limit_and_prints_to_an_old_code_page(launch):
    limited = ["sh", "-c", 'ulimit -Sn 256 && exec "$@"', "sh", MACGUFFIN]
    server = launch("--host", "0.0.0.0", program=limited, PYTHONIOENCODING="cp1252")
    with ExitStack() as held:
        for _ in range(400):
            held.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        assert httpx.get(f"{server.url}/", trust_env=False, timeout=15).is_success
    printed = server.log.read_text("cp1252")
    assert "Press Ctrl-C to stop." in printed and "\\u25" not in printed
