from datetime import UTC, datetime, timedelta

from django.test import Client
from django.utils import timezone
from django.utils.formats import date_format

from classroom import selectors
from classroom.models import Homework
from classroom.reports import building
from packs.models import Pack
from packs.selectors import playable_packs
from tabletop.live import loop, tables, upkeep
from tests.support.classes import archive_game, make_homework, sign_in, url
from tests.support.languages import PSEUDO, install_pseudo_locale


def test_it_is_due_in_the_classs_time_zone(starter_packs, teacher_client, school_class, pupils):
    address, day = url("set_homework", school_class), timezone.now().date()
    fields = {"activity": "mansion:prank/together", "note": "<i>Think!</i>"}
    past = teacher_client.post(address, {**fields, "due_at": "2020-01-01T08:30"})
    assert "between now and a year" in past.text and "Think!" in past.text

    school_class.time_zone = "Asia/Tokyo"
    school_class.save()
    day += timedelta(3)
    teacher_client.post(address, {**fields, "due_at": f"{day}T17:00"})
    assert Homework.objects.get().due_at == datetime(day.year, day.month, day.day, 8, tzinfo=UTC)
    home = sign_in(pupils[0]).get("/").text
    assert "at 17:00" in home and "&lt;i&gt;Think!" in home


def test_a_pupil_plays_alone_and_comes_back_to_the_same_game(live, teacher, school_class, pupils):
    ada = pupils[0]
    ada.extra_time = 50
    ada.save()
    client, origin = sign_in(ada), {"Origin": "http://testserver"}
    offered = selectors.homework_activities(teacher)
    assert "mansion:prank/duel" not in [activity.key for activity in offered]

    for activity in (offered[0].key, "mansion:prank/together", "mansion:prank/bot"):
        homework = make_homework(school_class, activity=activity)
        page = client.post(url("play_homework", homework)).url
        code, lobby = page.split("/")[-2], client.get(page).text
        assert "Play with friends" not in lobby and "Add a player" not in lobby
        move = {"id": "1", "type": "start"}
        started = client.post(
            f"/api/v1/tables/{code}/moves/", move, "application/json", headers=origin
        )
        assert started.status_code == 200, started.text
        assert client.post(url("play_homework", homework)).url == page
        assert Client().post(f"{page}join/").status_code == 409
        table = loop.run(tables.read(code))
        assert table.playlist.series == homework.series
        assert table.spec.game == "mansion" or table.spec.options.extra_time == 1.5


def test_giving_up_is_not_handing_in(live, teacher, school_class, pupils):
    homework, client = (
        make_homework(school_class, activity="museum:grand-opening"),
        sign_in(pupils[0]),
    )
    code = client.post(url("play_homework", homework)).url.split("/")[-2]
    for move in ("start", "end"):
        sent, origin = {"id": move, "type": move}, {"Origin": "http://testserver"}
        client.post(f"/api/v1/tables/{code}/moves/", sent, "application/json", headers=origin)
    loop.run(upkeep.settle(code))
    news = client.get(f"/after/{pupils[0].user.results.get().game_id}/").text
    assert "Try the homework again" in news and "Next case" not in news
    assert selectors.handed_in([homework], pupils) == {homework: {}}
    tally = building.homework_report(homework).overall.tally
    assert (tally.games, tally.cut_short) == (0, 1)


def test_a_verdict_offers_another_try_unless_it_is_won_or_withdrawn(live, school_class, pupils):
    homework, client = make_homework(school_class), sign_in(pupils[0])
    lost, won = (archive_game(homework.series, {pupils[0]: {}}, v) for v in ("lost", "won"))
    again = f'action="{url("play_homework", homework)}"'
    assert again in client.get(f"/after/{lost.id}/").text
    assert again not in client.get(f"/after/{won.id}/").text
    homework.delete()
    assert again not in client.get(f"/after/{lost.id}/").text


def test_the_teacher_sees_who_is_done_late_or_missing(teacher_client, school_class, pupils):
    ada, bo, chidi, *_ = pupils
    open_now, overdue = make_homework(school_class), make_homework(school_class, days_left=-1)
    archive_game(open_now.series, {ada: {}}, "lost")
    archive_game(open_now.series, {ada: {}}, "won")
    archive_game(open_now.series, {bo: {}}, "left")
    archive_game(overdue.series, {chidi: {}}, "lost")

    def done(homework):
        page = teacher_client.get(url("homework_detail", school_class, homework))
        return [(pupil, work.is_late, work.is_won) for pupil, work in page.context["done"]]

    assert done(open_now) == [(ada, False, True)]
    assert done(overdue) == [(chidi, True, False)]


def test_a_mystery_solved_in_a_lost_match_is_reported_truly(teacher_client, school_class, pupils):
    homework = make_homework(school_class, activity="mansion:prank/bot", days_left=7)
    solved = {"mysteries": 1, "mysteries_solved": 1, "guesses": 9, "guesses_sound": 9}
    record = archive_game(homework.series, {pupils[0]: solved}, "lost")

    def page(name, subject):
        return teacher_client.get(url(name, school_class, subject)).text

    def day(moment):
        return date_format(moment.astimezone(school_class.zone), "j M")

    assert "Not won" in page("homework_detail", homework)
    assert f"{day(record.finished_at)} · Lost" in page("pupil_report", pupils[0])
    report = page("homework_report", homework)
    assert f"due {day(homework.due_at)}" in report
    assert "Guesses that fit the clues" in report and "Observation" not in report


def test_a_private_pack_opens_to_its_owners_pupils_alone(
    starter_packs, teacher, other_teacher, pupils, user
):
    Pack.objects.update(is_public=False, owner=teacher)
    assert playable_packs("museum", pupils[0].user).exists()
    assert not playable_packs("museum", user).exists()
    Pack.objects.update(owner=other_teacher)
    assert not playable_packs("museum", pupils[0].user).exists()


def test_earlier_homework_is_a_page_away(teacher_client, school_class):
    oldest, *_ = [make_homework(school_class, days_left=day) for day in range(-15, 1)]
    address = url("homework", school_class)
    link = f'"{url("homework_detail", school_class, oldest)}"'
    first = teacher_client.get(address).text
    assert link not in first
    assert f"{address}?page=2" in first
    assert link in teacher_client.get(address, {"page": 2}).text


def test_its_title_is_in_the_readers_language(
    live, teacher_client, school_class, pupils, settings, monkeypatch
):
    install_pseudo_locale(settings, monkeypatch)
    due = f"{timezone.now().date() + timedelta(3)}T17:00"
    teacher_client.cookies[settings.LANGUAGE_COOKIE_NAME] = PSEUDO
    fields = {"activity": "mansion:prank/together", "due_at": due}
    page = teacher_client.post(url("set_homework", school_class), fields, follow=True)
    assert "⟦a mystery to crack⟧⟧</a>" in page.text

    ada = sign_in(pupils[0])
    assert ": a mystery to crack</h3>" in ada.get("/").text
    code = ada.post(url("play_homework", Homework.objects.get())).url.split("/")[-2]
    table = loop.run(tables.read(code))
    assert table.playlist.title == table.spec.title
