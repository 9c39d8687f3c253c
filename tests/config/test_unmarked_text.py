"""Reads the site in a pseudo-locale. Any English that is left would be English in all languages."""

import re
from collections import defaultdict

import pytest
from django.template import engines
from django.test import Client
from django.utils import translation

from games.engine.state import Phase
from packs.models import Pack
from packs.releases import load_release
from packs.translating import texts_of
from tabletop.core.registry import all_kinds
from tabletop.live.refusals import REASONS
from tabletop.rendering.renderer import Renderer
from tabletop.rendering.snapshots import Snapshot
from tabletop.results.archive import archive
from tests.support.addresses import addresses_in
from tests.support.classes import browser_of
from tests.support.random_tables import (
    arrest,
    arrest_at_the_last_chance,
    arrest_with_every_clue,
    give_up,
    lobby_for,
    random_play,
    run_out_of_time,
)
from tests.support.units import open_unit_lesson, take_quiz, wrong
from tests.support.wide_language import WIDE, install_wide_language, translate_packs
from tests.support.wording import wording_of
from tests.support.world import CLASS_WORD, OWNERS_WORD, build_world

pytestmark = pytest.mark.one_store

WORD = re.compile(r"[A-Za-z]{2,}")
NAMES = re.compile(
    "|".join(
        [
            r"MacGuffin|English|UTC|https?://\S+|testserver\S*",
            r"\b[A-Z0-9]{4,}(-[A-Z0-9]+)*\b",  # The codes of tables and cards.
            # The people in these tests, and what they typed.
            rf"{OWNERS_WORD}(@school.example)?|{CLASS_WORD}( Owls| Wrens| clues)?",
            "Next week|The Opening",
            r"\b(okafor|lindgren|marlowe|rex|mia|Ada|Bo|Lind|pupil-[0-9a-f]{16})\b",
        ]
    )
)
# The API has Swagger's page. The admin's pages for groups are wholly Django's.
NOT_OURS = ("/api/", "/admin/auth/group/")
# What Django never translates (icons and permissions), a group's name and an activity's key.
ADMIN_NAMES = re.compile(r"True|False|Search|.* \| Can .*|Curator|museum:\S+")
# Posted empty, for their errors.
FORMS = ("/accounts/login/", "/accounts/signup/", "/accounts/recover/", "/card/", "/join/")
OWNERS_FORMS = ("/classes/", "/lessons/new/", "/accounts/tokens/", "/accounts/password/change/")

CASE = {"case": "grand-opening"}
GAMES = [
    ("museum", CASE | {"guided": True}, arrest_with_every_clue),
    ("museum", CASE | {"red_herrings": True, "assist": True}, arrest_at_the_last_chance),
    ("museum", {"case": "pea-souper", "partners": 1}, give_up),  # Two culprits, and no light.
    ("museum", {"case": "signed-confession"}, run_out_of_time),
    ("museum", {"case": "sleepy-walrus", "require_reasons": True}, give_up),  # In silence.
    ("museum", {"case": "busy-bees"}, arrest),  # Witnesses speak in private.
    ("museum", {"case": "early-bird"}, give_up),  # One lies, and reasons are required.
    ("museum", {"case": "two-keys", "require_reasons": True}, give_up),
    ("museum", CASE | {"whole_room": True}, arrest),
    ("museum", CASE | {"whole_room": True, "witnesses": 3}, arrest),
    ("mansion", {"track": 14, "hints": True, "show_count": True, "warnings": True}, give_up),
    ("mansion", {"track": 14, "deck": "prank", "shared": True, "step_seconds": 10}, give_up),
    ("mansion", {"track": 14, "simultaneous": True, "opponent": "sleuth"}, give_up),
    ("mansion", {"track": 14, "opponent": "solo", "beginner": True}, give_up),
    ("mansion", {"track": 14, "whole_room": True}, give_up),
]


def has_english(text):
    return bool(WORD.search(NAMES.sub("", text)))


class Proofreader:
    def __init__(self):
        self.found = {}  # Each untranslated text, and where it was first seen.

    def read(self, html, where):
        for text in filter(has_english, wording_of(html)):
            self.found.setdefault(text, where)

    def visit(self, browser, address, method="get", **options):
        page = getattr(browser, method)(address, headers={"Accept-Language": WIDE}, **options)
        if "html" in page.get("Content-Type", ""):
            self.read(page.text, address)
        return page

    def assert_all_translated(self):
        assert not self.found, "\n".join(f"{where}: {text}" for text, where in self.found.items())


@pytest.fixture
def reader(settings, monkeypatch):
    install_wide_language(settings, monkeypatch)
    with translation.override("en"):  # A request leaves its language active.
        yield Proofreader()


@pytest.fixture
def starters(live, settings):
    settings.RATE_LIMITS = False
    translate_packs(Pack.objects.all())


def pack_texts():
    """As their authors wrote them, in lower case and the longest first."""
    texts = {
        " ".join(text.source.lower().split())
        for pack in Pack.objects.all()
        for text in texts_of(load_release(pack.current.digest).content, pack.title)
    }
    return sorted(texts, key=len, reverse=True)


def is_worded_by(sources, text):
    for source in sources:
        if source in text.lower():
            text = re.sub(rf"(?i)(?<![a-z]){re.escape(source)}(?![a-z])", "", text)
    return not has_english(text)


def test_unmarked_text_is_found_wherever_it_is_put(reader):
    source = """{% load i18n %}<title>One</title><p>{% translate "Marked" %}<br>Two</p>
        <img alt="Three"><input placeholder="four" aria-label="{% translate 'Marked' %}">
        <b translate="no"><i>Name</i></b><code>name</code><a data-go="on" data-idle="Five">six</a>
    """
    with translation.override(WIDE):
        reader.read(engines["django"].from_string(source).render(), "a page")
    assert set(reader.found) == {"One", "Two", "Three", "four", "Five", "six"}


def test_every_address(reader, starters):
    world, studio_reader = build_world(), Proofreader()
    translate_packs(world.packs)
    owner, pupil, guest = browser_of(world.owner), browser_of(world.strangers["pupil"]), Client()
    for route, address, _ in addresses_in(world):
        if route.startswith(NOT_OURS):
            continue
        if route.startswith("/admin/"):
            studio_reader.visit(owner, address)
            continue
        for browser in (owner, pupil, guest):
            reader.visit(browser, address)
    for browser, forms in ((guest, FORMS), (owner, OWNERS_FORMS)):
        for address in forms:
            reader.visit(browser, address, "post")

    sources = pack_texts()  # The studio shows a draft as it was written.
    for text, address in studio_reader.found.items():
        if not (ADMIN_NAMES.fullmatch(text) or is_worded_by(sources, text)):
            reader.found[text] = address
    reader.assert_all_translated()


def test_every_screen_of_a_game_and_its_replay(reader, starters, user):
    browser, phases = browser_of(user), set()
    for game, options, finish in GAMES:
        lobby, renderers = lobby_for(user, game, options), defaultdict(lambda: Renderer(WIDE))
        loaded = load_release(lobby.spec.release)
        for table, now in random_play(lobby, loaded.content, finish):
            snapshot = Snapshot(table, loaded, now)
            for seat in (seat for seat in table.seats if not seat.bot):
                html = renderers[seat.number].render(snapshot, seat).decode()
                reader.read(html, f"{game} {options}, {seat.device}")
            if game == "museum" and table.game:
                phases.add(table.game.state.phase)
        if not table.playlist.whole_room:
            archive(table.code, table.unarchived[0], [bytes(entry) for entry in table.unlogged])
            replay = reader.visit(browser, address := f"/replays/{table.game.id}/")
            for step in range(replay.context["stops"], 1, -4):
                reader.visit(browser, f"{address}?alone&step={step}")
    for address in ("/", "/casebook/", "/casebook/history/", "/museum/story/", "/museum/notes/"):
        assert reader.visit(browser, address).status_code == 200
    reader.assert_all_translated()
    assert phases == set(Phase)


def test_every_step_of_a_lesson_that_was_opened_in_english(reader, starters, admin_user):
    desk = open_unit_lesson(browser_of(admin_user), "liar")
    children = desk.admit(2)
    reader.visit(children[0].client, desk.lesson.door, follow=True)
    desk.begin(children)
    for number, step in enumerate(desk.lesson.guide.script.steps, 1):
        desk.client.post(f"{desk.base}steps/{number}/")
        if step.kind in ("exit", "after"):
            take_quiz(children[1], wrong)
        for child in children:
            reader.visit(child.client, desk.lesson.door, follow=True)
        for address in (desk.base, f"{desk.base}projector/"):
            reader.visit(desk.client, address)
    desk.client.post(f"{desk.base}end/")
    reader.visit(children[0].client, desk.lesson.door)
    for address in (f"{desk.base}debrief/", f"/reports/lessons/{desk.lesson.pk}/"):
        assert reader.visit(desk.client, address).status_code == 200
    reader.visit(desk.client, f"/reports/lessons/{desk.lesson.pk}/ideas/")
    reader.assert_all_translated()


def test_every_refusal_of_a_move(reader):
    with translation.override(WIDE):
        for wordings in (REASONS, *(kind.refusals for kind in all_kinds())):
            for reason, words in wordings.items():
                reader.read(re.sub(r"%\(\w+\)\w", "", str(words)), reason)
    reader.assert_all_translated()
