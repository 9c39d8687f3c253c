import asyncio
import threading
import time

import httpx

from operations.server import threads
from tabletop.live.loop import run


def client_of(site):
    transport = httpx.ASGITransport(threads.Lanes(site))
    return httpx.AsyncClient(transport=transport, base_url="http://testserver")


def most_at_once(seconds_each):
    inside, seen = set(), []

    def site(environ, start_response):
        inside.add(threading.get_ident())
        seen.append(len(inside))
        time.sleep(seconds_each)
        inside.remove(threading.get_ident())
        start_response("204 No Content", [])
        return []

    async def crowd():
        client = client_of(site)
        await asyncio.gather(*(client.get("/") for _ in range(8)))

    run(crowd())
    assert len(seen) == 8
    return max(seen)


def test_a_crowd_of_quick_requests_goes_in_a_few_at_a_time(monkeypatch):
    monkeypatch.setattr(threads, "TURN_SECONDS", 60)
    assert most_at_once(0.01) <= threads.AT_ONCE


def test_slow_requests_do_not_keep_others_out(monkeypatch):
    monkeypatch.setattr(threads, "TURN_SECONDS", 0)
    assert most_at_once(0.3) > threads.AT_ONCE


def test_a_large_body_of_unstated_length_goes_both_ways_and_is_closed_on_its_own_thread():
    parts, closed_on = [bytes([n]) * threads.IN_MEMORY for n in range(3)], []

    class Echo(list):
        def __init__(self, environ, start_response):
            self.thread = threading.get_ident()
            self.append(environ["wsgi.input"].read(int(environ["CONTENT_LENGTH"])))
            start_response("201 Created", [("X-Path", environ["PATH_INFO"])])

        def close(self):
            closed_on.append(threading.get_ident() == self.thread)

    async def trickle():
        for part in parts:
            yield part

    answer = run(client_of(Echo).post("/echo", content=trickle()))
    assert (answer.status_code, answer.headers["X-Path"]) == (201, "/echo")
    assert answer.content == b"".join(parts) and closed_on == [True]


def test_an_upload_that_is_cut_short_never_reaches_the_site():
    messages = [{"type": "http.disconnect"}, {"type": "http.request", "more_body": True}]

    async def receive():
        return messages.pop()

    run(threads.Threads(site=None)({}, receive, send=None))
    assert not messages


def test_requests_that_wait_for_scenes_hold_up_neither_pages_nor_static_files(monkeypatch):
    monkeypatch.setattr(threads, "TURN_SECONDS", 60)
    drawn = threading.Event()

    def site(environ, start_response):
        if environ["PATH_INFO"].endswith(".jpg"):
            drawn.wait(10)
        start_response("200 OK", [("Set-Cookie", " a=b")])
        return [environ.get("HTTP_X_PROXY", "early").encode()]

    async def crowd():
        client = client_of(site)
        scenes = asyncio.gather(*(client.get("/scene.jpg") for _ in range(threads.AT_ONCE)))
        await asyncio.sleep(0.05)
        others = [client.get(path, headers={"X_Proxy": "forged"}) for path in ("/", "/static/a")]
        answers = await asyncio.wait_for(asyncio.gather(*others), 5)
        drawn.set()
        await scenes
        return [(answer.text, answer.headers["Set-Cookie"]) for answer in answers]

    assert run(crowd()) == [("early", "a=b")] * 2
