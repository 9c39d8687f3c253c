"""A table's pages say what is so, and offer a way on."""

import time

import pytest
from django.test import Client
from django.urls import reverse

from tabletop.live import loop, tables
from tabletop.rendering.filters import minutes
from tests.support.devices import code_in, post_live


class Page:
    def __init__(self, client, code):
        self.client, self.code = client, code

    @classmethod
    def host(cls, **options):
        client = Client()
        return cls(client, code_in(client.post("/new/museum/", options)))

    def invite(self, **fields):
        (client := Client()).post(f"/t/{self.code}/join/", fields)
        return Page(client, self.code)

    @property
    def text(self):
        return self.client.get(f"/t/{self.code}/").text

    @property
    def table(self):
        return loop.run(tables.read(self.code))

    @property
    def is_listed(self):
        return self.code in self.client.get("/").text

    def move(self, *types, **fields):
        for type in types:
            answer = post_live(self.client, self.code, type, **fields)
            assert answer.status_code == 204, answer.text

    def choose(self, **changes):
        return self.client.post(f"/t/{self.code}/options/", changes)


pytestmark = pytest.mark.usefixtures("live")


def cases_at(page):
    return [(f.options.case, f.options.solo_case) for f in page.table.playlist.specs]


def test_a_change_of_time_keeps_a_shifts_cases():
    host = Page.host(shift="rookie")
    drawn = cases_at(host)
    host.choose(extra_time=2)
    assert cases_at(host) == drawn and host.table.playlist.series == "shift:rookie"
    assert {spec.options.extra_time for spec in host.table.playlist.specs} == {2}
    host.choose(shift="inspector")
    assert cases_at(host) != drawn


def test_a_shift_under_way_is_given_up_only_when_asked():
    host = Page.host(shift="rookie")
    host.move("start", "end", "next")
    run, another = host.table.run, {"case": "grand-opening", "shift": ""}
    assert "Give up this shift?" in host.choose(**another).text and host.table.run == run
    host.choose(**another, abandon="true")
    assert len(cases_at(host)) == 1


def test_the_score_sheet_shows_the_try_that_won(later):
    while True:  # A shift's cases are drawn at random, and not all can be won by arrests alone.
        host = Page.host(shift="rookie", seconds=0)
        host.move("start")
        case = host.table.game.state.deal.case
        if not (case.named_culprits or case.required_clues or case.require_reasons):
            break
    later(65)
    for culprit in host.table.game.state.deal.culprits:
        host.move("arrest", suspect=culprit.slug) if host.table.running else None
    won = host.table.history[0]
    host.move("rematch", "end")
    sheet = host.text.split('class="score-sheet"')[1]
    assert won.is_peoples_win and minutes(won.seconds) in sheet and "(try 2)" not in sheet


def test_a_shift_stays_finished_in_the_lobby_after_its_last_case():
    host = Page.host(shift="rookie", easy=2, medium=0, hard=0, mastermind=0)
    host.move("start", "end", "next")
    assert host.is_listed
    host.move("start", "end", "next")
    assert not host.is_listed and "Custom shift: finished" in host.text
    assert host.choose(case="grand-opening", shift="").status_code == 302


def test_whoever_was_carried_on_without_finds_the_game_and_is_dealt_back_in(later):
    host = Page.host(seconds=0)
    guest = host.invite()
    host.move("start")
    later(41)
    host.move("excuse", seat=1)
    assert guest.is_listed
    assert "You have left" not in guest.text and len(host.table.players) == 2
    guest.move("leave")
    assert not guest.is_listed and "You have left" in guest.text


def test_the_lobby_deals_only_to_those_who_are_there(later):
    host = Page.host(case="grand-opening")
    guest = host.invite(name="Bo")
    later(41)
    assert "is away, and will be dealt in on coming back" in host.text
    host.move("start")
    assert host.table.game.seats == (0,)
    guest.move("show_hand")
    assert len(host.table.game.state.crew) == 2


def test_the_lobby_has_a_way_out():
    guest = Page.host().invite()
    assert "Leave the table" in guest.text


def test_a_lone_host_on_a_new_device_is_told_what_to_do(later):
    host = Page.host(seconds=0)
    host.move("start")
    later(41)
    assert 0 in host.table.absent(time.time())
    page = host.invite(wants_seat=0).text
    assert "on the device you were using" in page and "The host has been asked" not in page


def test_only_those_who_played_are_offered_the_replay():
    host = Page.host()
    spectator = host.invite(watch="on")
    host.move("start", "end")
    assert "Replay with the coach" in host.text and "Replay with the coach" not in spectator.text


def test_a_shift_of_no_cases_leads_back_to_the_form(client):
    counts, form = dict.fromkeys(("easy", "medium", "hard", "mastermind"), 0), "/museum/cases/"
    page = client.post("/new/museum/", {"shift": "rookie", **counts}, headers={"Referer": form})
    assert f'href="{form}">Go back' in page.text


def test_help_and_the_notices_are_linked_in_the_lobby_in_play_and_at_the_door():
    host = Page.host()
    pages = [host.text]
    host.move("start")
    pages += [host.text, host.invite().text]
    assert "Knock, knock" in pages[-1]
    for page in pages:
        for name in ("help:index", "privacy:notice", "privacy:accessibility"):
            assert f'href="{reverse(name)}"' in page


def test_a_guest_keeps_their_name_from_one_table_to_the_next():
    first, other = Page.host(), Page.host()
    first.move("rename", name="Ada")
    second = Page(first.client, code_in(first.client.post("/new/mansion/")))
    assert second.table.seats[0].name == "Ada"
    second.move("rename", name="Addy")
    assert 'name="suggestion" value="Addy"' in first.client.get(f"/t/{other.code}/").text
    daily = Page(first.client, code_in(first.client.post(reverse("dailies:play", args=["museum"]))))
    assert daily.table.seats[0].name == "Addy"
    assert "Addy" not in Client().get(f"/t/{other.code}/").text
