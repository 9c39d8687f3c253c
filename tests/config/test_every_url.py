"""Asks for every address as each kind of stranger, about things that are all somebody else's."""

import re
import tomllib
from pathlib import Path

import pytest
from django.db import connection
from django.test import Client

from accounts.devices import COOKIE, new_key
from tests.support.addresses import ROUTES, addresses_in
from tests.support.world import CLASS_WORD, OWNERS_WORD, build_world

AUDIENCES = tomllib.loads(Path(__file__).with_name("audiences.toml").read_text())
STRICT = {"default-src 'self'", "base-uri 'none'", "form-action 'self'", "frame-ancestors 'none'"}
INLINE = re.compile(r'<style|<script(?![^>]*(src=|"application/json"))|<\w[^<>]* (style|on\w+)="')
# Where people are turned back to. The admin sends them to its first page from another's row.
DOORS = ("/accounts/login/", "/card/", "/admin/login/", "/admin/")
CSRF = "c" * 32
OURS = {"Origin": "http://testserver", "X-CSRFToken": CSRF}


def audiences_of(route):
    starred = re.sub(r"%\(\w+\)s", "*", route)
    return [
        set(audience.split())
        for audience, patterns in AUDIENCES.items()
        if any(re.fullmatch(pattern.replace("*", r"\*"), starred) for pattern in patterns)
    ]


class Person:
    def __init__(self, role, user, key=None):
        self.role, self.user, self.key = role, user, key or new_key()
        self.sign_in()

    def sign_in(self):
        self.browser = Client(enforce_csrf_checks=True, raise_request_exception=False)
        self.browser.cookies.load({"csrftoken": CSRF, COOKIE: self.key})
        if self.user:
            self.browser.force_login(self.user)

    def ask(self, method, address, headers):
        def note(execute, sql, *args):
            statements.append(sql)
            return execute(sql, *args)

        statements = []
        with connection.execute_wrapper(note):
            answer = self.browser.generic(method, address, headers=headers)
        answer.wrote = any(sql.startswith(("INSERT", "UPDATE", "DELETE")) for sql in statements)
        answer.label = f"{method} {address} as {self.role} ({answer.status_code})"
        if "sessionid" in answer.cookies:  # They have just signed out.
            self.sign_in()
        return answer


def is_refusal(answer):
    turned_back = answer.status_code == 302 and answer.url.partition("?")[0] in DOORS
    return (answer.status_code >= 400 or turned_back) and not answer.wrote


def flaws_of(answer, secrets=()):
    policy, body = answer.get("Content-Security-Policy", ""), answer.getvalue()
    if answer.status_code >= 500:
        yield f"{answer.label} fails: {answer.exc_info and answer.exc_info[1]!r}"
    if not set(policy.split("; ")) >= STRICT or re.search(r"unsafe|http|\*", policy):
        yield f"{answer.label} has no strict CSP"
    if "html" in answer.get("Content-Type", "") and (inline := INLINE.search(body.decode())):
        yield f"{answer.label} has something that the CSP blocks: {inline[0]}"
    yield from (f"{answer.label} shows {word}" for word in secrets if word.encode() in body)


def visit_as_owner(owner, route, address, world):
    """This shows that the samples are real, so that a stranger's 404 means something."""
    seat = world.finished if "/replay/" in route else world.running
    answer = owner.ask("GET", address, seat.headers if "/tables/%(code)s" in route else {})
    yield from flaws_of(answer)
    if answer.status_code in (401, 403, 404) and audiences_of(route) != [{"nobody"}]:
        yield f"{answer.label} is refused"


def visit_as_stranger(person, route, address, world):
    [audience], secrets = audiences_of(route), [OWNERS_WORD, world.classmate.card_code]
    if person.role != "pupil" and "/door/" not in route:
        secrets.append(CLASS_WORD)
    for method in ("GET", "POST"):
        answer = person.ask(method, address, OURS)
        yield from flaws_of(answer, secrets)
        if person.role not in audience and not is_refusal(answer):
            yield f"{answer.label} gets through"


def visit_from_another_site(person, address):
    for method in ("POST", "PUT", "DELETE") if address.startswith("/api/") else ("POST",):
        for headers in ({}, {**OURS, "Origin": "http://elsewhere.test"}):
            answer = person.ask(method, address, headers)
            if answer.wrote or answer.status_code not in (403, 404, 405):
                yield f"{answer.label} is accepted from another site"


def test_every_route_has_one_stated_audience():
    assert not [route for route in ROUTES if len(audiences_of(route)) != 1], "See audiences.toml."


def test_every_address_answers_its_owner_and_no_odd_one_fails(live, settings):
    settings.RATE_LIMITS = False
    world, faults = build_world(), []
    owner = Person("owner", world.owner)
    for route, address, odd in addresses_in(world):
        faults += visit_as_owner(owner, route, address, world)
        faults += [flaw for each in odd for flaw in flaws_of(owner.ask("GET", each, {}))]
    assert not faults, "\n".join(faults)


@pytest.mark.one_store
def test_strangers_get_nothing_of_the_owners_and_other_sites_can_write_nothing(live, settings):
    settings.RATE_LIMITS = False
    world, faults = build_world(), []
    owner = Person("owner", world.owner)
    seated_guest = Person("seated guest", None, world.running.token)
    strangers = [Person(role, user) for role, user in world.strangers.items()]
    for route, address, _odd in addresses_in(world):
        faults += visit_from_another_site(owner, address)
        if route.endswith("/moves/"):  # The one write that a seat's cookie alone can authorise.
            faults += visit_from_another_site(seated_guest, address)
        for person in strangers:
            faults += visit_as_stranger(person, route, address, world)
    assert not faults, "\n".join(faults)
