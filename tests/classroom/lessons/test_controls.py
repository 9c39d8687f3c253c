import pytest

from accounts.models import Result
from games.supervision import rate_deal
from tabletop.core.engine import Refused
from tabletop.models import GameRecord
from tests.support.languages import PSEUDO, install_pseudo_locale
from tests.support.lessons import CASE, MATCH, plan


def test_tables_get_equally_hard_deals_with_different_answers(desk):
    children = desk.admit(16)
    desk.begin(*zip(children[::2], children[1::2], strict=True))
    sizings = [rate_deal(desk.table(number).game.state) for number in range(1, 9)]
    assert len({sizing.answer for sizing in sizings}) == 8
    assert max(sizing.luck for sizing in sizings) <= 1


def test_a_pause_covers_games_lobbies_and_tables_opened_meanwhile(desk, later):
    a, b, c, d = desk.admit(4)
    desk.begin([a, b], [c, d])
    desk.order("end-game", 2)
    desk.order("pause")
    desk.change(d, "move", table=3)
    later(600)
    for child in (a, c, d):
        assert 'class="cover"' in child.page().text
        assert "<img" not in child.page().text.partition('id="picture"')[2].partition("</div>")[0]
        child.renew_presence()
    with pytest.raises(Refused, match="paused"):
        a.move("dial", shape="star", variant=1)

    desk.order("resume")
    first, second, third = desk.room().tables
    assert first.seconds_left > 530 and desk.table().game.ranked
    assert (second.stage, third.stage, desk.table(2).position) == ("between", "between", 0)


def test_each_seat_reads_a_ready_made_message_in_its_own_language(desk, settings, monkeypatch):
    install_pseudo_locale(settings, monkeypatch)
    english, other = desk.admit(2)
    other.client.cookies[settings.LANGUAGE_COOKIE_NAME] = PSEUDO
    desk.begin([english, other])
    desk.client.cookies[settings.LANGUAGE_COOKIE_NAME] = PSEUDO
    assert 'name="ready" value="two-minutes">⟦Two minutes left.⟧' in desk.client.get(desk.base).text

    desk.order("message", ready="two-minutes")
    assert ">Two minutes left.</p>" in english.page().text
    assert ">⟦Two minutes left.⟧</p>" in other.page().text

    desk.order("message", text="Two minutes left.")
    assert ">Two minutes left.</p>" in other.page().text
    assert desk.attempt("message", ready="unknown").status_code == 409


def test_time_hints_messages_and_hands_for_one_table_or_all(desk, later):
    a, b = desk.admit(2)
    desk.begin([a], [b])
    desk.order("add-time")
    desk.order("add-time", 2)
    assert [desk.table(n).game.state.ends_at for n in (1, 2)] == [600, 660]

    a.move("raise_hand")
    assert [table.number for table in desk.room().needing_help] == [1]
    desk.order("hint", 1)
    assert desk.table(1).game.state.hints and not desk.table(2).game.state.hints
    assert not desk.room().needing_help

    desk.order("message", 2, text="<b>Look up</b>")
    assert "&lt;b&gt;Look up" in b.page().text and "Look up" not in a.page().text
    assert desk.attempt("message", text="x" * 141).status_code == 409
    assert desk.attempt("message", text="\u200b").status_code == 409
    later(31)
    assert "Look up" not in b.page().text

    desk.order("end-game")
    assert desk.attempt("hint").text == "No game is being played."


def test_only_controls_that_do_something_are_offered(live, teacher_client):
    desk = plan(teacher_client, activities=[MATCH])
    a, b = desk.admit(2)
    desk.change(a, "amend", name="", extra_time=50)
    desk.begin([a, b])
    assert desk.room().orders == ["end-game", "pause"]
    assert "all/add-time/" not in desk.client.get(desk.base).text
    assert desk.attempt("add-time").text == "No clock is running."
    assert desk.attempt("hint", 1).text == "Table 1: There is nothing to hint at just now."
    assert "Extra time" not in desk.client.get(f"{desk.base}pupils/{a.place.pk}/").text
    assert a.place.extra_time == 0


def test_the_console_shows_who_is_offline_idle_or_stuck(desk, pair, later):
    busy, quiet = pair
    later(100)
    assert {seat.state for seat in desk.room().tables[0].seats} == {"offline"}
    busy.renew_presence(), quiet.renew_presence()
    assert "Nobody has moved" in desk.room().tables[0].trouble

    table = busy.move("show_hand")
    [view] = desk.room().tables
    assert [seat.state for seat in view.seats] == ["here", "idle"]
    assert not view.trouble
    busy.move("rule_out", suspect=table.game.state.crew[0].hand[0])
    assert desk.room().tables[0].trouble == "Ruled out more than the clues allow"


def test_pupils_are_moved_shared_and_removed_in_mid_game(desk):
    a, b, c, d = desk.admit(4)
    desk.begin([a, b], [c, d])
    old_table = f"/t/{b.code}/"

    def crew(number):
        state = desk.table(number).game.state
        assert sum(len(member.hand) for member in state.crew) == 28
        return sorted(member.heads for member in state.crew)

    desk.change(b, "move", table=2)
    assert (crew(1), crew(2)) == ([1], [1, 1, 1])
    assert b.client.get(old_table, follow=True).context["code"] == c.code

    desk.change(d, "share", host=c.place.pk)
    assert crew(2) == [1, 2]
    desk.change(b, "remove")
    assert crew(2) == [2] and b.page().context["stage"] == "removed"
    desk.change(b, "restore")
    assert crew(1) == [1, 1]

    late = desk.admit(5)
    for child in late[:-1]:
        assert desk.change(child, "move", table=1).status_code == 302
    assert "room for only 6" in desk.change(late[-1], "move", table=1).text
    assert len(crew(1)) == 6


def test_sharing_a_device_never_changes_sides_in_the_mansion(live, teacher_client):
    desk = plan(teacher_client, activities=[MATCH], table_size=4)
    a, b, c, d = desk.admit(4)
    desk.begin([a, b, c], [d])
    table = desk.table()
    assert table.game.state.deal.options.simultaneous and "Mischief" in str(table.spec.title)
    desk.change(d, "share", host=a.place.pk)
    assert desk.table().game.state.members == table.game.state.members


def test_extra_time_lengthens_the_clock_without_saying_why(desk, later):
    a, b, c = desk.admit(3)
    desk.change(a, "amend", name="", extra_time=50)
    desk.begin([a, b], [c])
    assert [desk.table(n).game.state.ends_at for n in (1, 2)] == [810, 540]
    assert "extra" not in (b.page().text + desk.client.get(f"{desk.base}projector/").text).lower()
    later(140)
    desk.change(a, "move", table=2)
    assert desk.table(2).game.state.ends_at == pytest.approx(740, abs=5)


def test_the_teacher_watches_without_being_dealt_in(desk, pair):
    page = desk.client.post(f"{desk.base}tables/1/watch/", follow=True).text
    assert "You are watching" in page and "All tables" in page
    desk.order("end-game")
    desk.order("start")
    assert len(desk.table().game.state.members) == 2


@pytest.mark.parametrize("activity", [CASE, MATCH])
def test_a_rehearsing_teacher_goes_between_playing_and_watching(live, teacher_client, activity):
    desk = plan(teacher_client, activities=[activity], rehearse="on")
    desk.order("start")
    game = desk.table().game.id
    for _ in range(2):
        assert "Hand up" in teacher_client.post(f"{desk.lesson.door}enter/", follow=True).text
        page = teacher_client.post(f"{desk.base}tables/1/watch/", follow=True).text
        assert "All tables" in page and "Hand up" not in page
        assert not desk.room().here and desk.table().running.id == game


def test_ending_stores_the_games_and_sends_everyone_away(desk, pair):
    debrief = desk.client.post(f"{desk.base}end/", follow=True)
    record = GameRecord.objects.get(series=desk.lesson.series, has_pupils=True)
    assert f"/replays/{record.id}/projector/" in debrief.text
    assert f">1 <b>{record.title}</b>" in debrief.text  # A lesson may have one game twice.
    assert 'href="/classes/"' in debrief.text.partition("<main")[2]
    assert desk.client.get(f"/replays/{record.id}/projector/").status_code == 200
    assert not desk.table().seats and pair[0].page().context["stage"] == "ended"
    assert desk.attempt("start").status_code == 409

    desk.client.post(f"{desk.base}delete/")
    assert not GameRecord.objects.exists() and not Result.objects.exists()


def test_a_childs_table_links_to_the_choice_of_language(pair):
    page = pair[0].page()
    assert f'href="/language/?next={page.request["PATH_INFO"]}"' in page.text
