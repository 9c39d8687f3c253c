import csv
import io

import openpyxl
from django.utils import timezone

from classroom.names import Name
from classroom.reports import building
from classroom.services.pupils import add_pupils
from tests.support.classes import archive_game, make_homework, make_lesson, url


def values(line):
    return {figure.measure.key: figure.value for figure in line.figures}


def test_figures_are_ratios_of_sums(school_class, pupils):
    ada, bo, *_ = pupils
    museum = {"dials": 10, "dials_right": 9, "rulings": 4, "rulings_sound": 1, "actions": 15}
    archive_game(make_lesson(school_class).series, {ada: museum, bo: {"actions": 5}})
    mansion = {"guesses": 5, "guesses_sound": 4, "guess_quality": 3.5, "actions": 5}
    homework = make_homework(school_class)
    archive_game(homework.series, {ada: mansion}, "lost")
    archive_game(homework.series, {ada: {"dials": 30, "dials_right": 15}})
    archive_game("", {ada: {"dials": 100}})
    archive_game(make_lesson(school_class, is_rehearsal=True).series, {ada: {"dials": 100}})

    report = building.class_report(school_class)
    assert values(report.by_person[0]) == {
        "observation": 60,
        "ruling_out": 25,
        "sound_guesses": 80,
        "guess_quality": 70,
        "part_taken": 100,
    }
    assert (report.by_person[0].tally.won, report.by_person[0].tally.games) == (2, 3)
    assert values(report.by_person[1])["part_taken"] == 50
    assert values(report.by_person[1])["observation"] is None
    assert values(report.overall)["part_taken"] == 75


def test_change_over_time_and_who_is_behind(teacher_client, school_class, pupils):
    ada, bo, *_ = pupils
    for days_ago, right in [(0, 10), (7, 8), (14, 6), (21, 4)]:
        seen = {ada: {"dials": 10, "dials_right": right}, bo: {"dials": 10, "dials_right": 1}}
        archive_game(make_lesson(school_class, days_ago=days_ago).series, seen)

    page = teacher_client.get(url("pupil_report", school_class, ada))
    [(_, points)] = page.context["report"].plots
    assert [value for _, value in points] == [40, 60, 80, 100]
    assert "Up 40 points" in page.text

    [(_, [behind])] = teacher_client.get(url("report", school_class)).context["report"].concerns
    assert behind.subject.player == bo.pk
    today = {"since": timezone.localdate(timezone=school_class.zone)}
    recent = teacher_client.get(url("report", school_class), today).context["report"]
    assert values(recent.overall)["observation"] == 55


def test_a_quick_lesson_reports_its_players_by_their_generated_names(teacher_client, teacher):
    lesson = make_lesson(None, teacher=teacher)
    for name in ("Keen Newt", "Wise Wren"):
        lesson.participants.create(name=name, device="tablet")
    archive_game(lesson.series, {"tablet": {"dials": 4, "dials_right": 3}})
    [line] = teacher_client.get(url("lesson_report", lesson)).context["report"].by_person
    assert (line.subject.title, values(line)["observation"]) == ("Keen Newt & Wise Wren", 75)


def test_exports_open_in_excel_with_names_as_text(teacher_client, school_class):
    [pupil] = add_pupils(school_class, [Name("=SUM(A1)", "Muñoz;=1")])
    lesson = make_lesson(school_class, title="@noon")
    archive_game(lesson.series, {pupil: {"dials": 2, "dials_right": 1}})

    def export(kind):
        return teacher_client.get(url("report", school_class), {"export": kind}).content

    assert export("pupils.csv").startswith(b"\xef\xbb\xbf")
    _, row = csv.reader(io.StringIO(export("games.csv").decode("utf-8-sig")))
    assert (row[:2], row[3], row[6]) == (["'=SUM(A1)", "Muñoz;=1"], "'@noon", "50")
    given, family, games, _, observation, *_ = openpyxl.load_workbook(io.BytesIO(export("xlsx")))[
        "Pupils"
    ][2]
    assert (given.value, given.data_type) == ("=SUM(A1)", "s")
    assert (family.value, games.value, observation.value) == ("Muñoz;=1", 1, 50)


def test_a_report_takes_the_same_queries_however_long_the_year(
    teacher_client, school_class, pupils, django_assert_max_num_queries
):
    for days_ago in range(21):
        seen = {pupil: {"dials": 1} for pupil in pupils[:4]}
        archive_game(make_lesson(school_class, days_ago=days_ago).series, seen)
    with django_assert_max_num_queries(12):
        report = teacher_client.get(url("report", school_class)).context["report"]
    [(_, weeks)] = report.plots
    assert len(weeks) in (3, 4)
