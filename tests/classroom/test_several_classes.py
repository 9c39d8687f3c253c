"""Ada is in the Owls with Bo, and in another teacher's chess club with Zed."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from accounts.devices import Visitor
from accounts.languages import language_of
from accounts.models import Result, User
from accounts.ranks import Rank
from accounts.safeguards import Safeguards, safeguards_for
from classroom.models import Homework, Lesson, Pupil, SchoolClass
from classroom.names import Name
from classroom.services import Declined, classes, erasing
from classroom.services.pupils import add_pupils, enrol, update_pupil
from packs.models import Pack
from packs.selectors import playable_packs
from tabletop.models import GameRecord, TableRecord
from tabletop.replays.access import Closed, grant_for
from tests.support.classes import (
    archive_game,
    browser_of,
    make_homework,
    make_lesson,
    sign_in,
    signed_in_as,
    url,
)
from tests.support.devices import code_in, has_seat
from tests.support.lessons import CASE, Child, plan


@pytest.fixture
def ada(pupils):
    return pupils[0]


@pytest.fixture
def club(other_teacher):
    return classes.create_class(other_teacher, name="Chess club", time_zone="Asia/Tokyo")


@pytest.fixture
def coach(club):
    return browser_of(club.owner)


@pytest.fixture
def addy(club, ada):
    """Ada's place in the club."""
    return enrol(club, ada.user, Name("Addy", "Q"))


@pytest.fixture
def zed(club):
    return add_pupils(club, [Name("Zed", "Zimmer")])[0]


def known_pupils(school_class, source):
    return url("known_pupils", school_class, source)


def change(school_class, **fields):
    SchoolClass.objects.filter(pk=school_class.pk).update(**fields)


def account(pupil):
    return User.objects.get(pk=pupil.user_id)


def test_enrolling_again_changes_nothing(club, ada, addy, teacher):
    assert enrol(club, ada.user, Name("Other")) == addy
    assert [pupil.full_name for pupil in club.pupils.all()] == ["Addy Q"]
    with pytest.raises(Declined):
        enrol(club, teacher, Name("Sir"))


def test_a_teacher_brings_pupils_from_their_own_classes_only(
    teacher, teacher_client, school_class, ada, club, zed
):
    maths = classes.create_class(teacher, name="Maths")
    add_pupils(maths, [Name("Ada", "Other")])
    offered = teacher_client.get(url("roster", maths)).text
    assert known_pupils(maths, school_class) in offered and club.name not in offered

    for _click in range(2):
        teacher_client.post(known_pupils(maths, school_class), {"pupils": [ada.pk]})
    place = maths.pupils.get(user=ada.user)
    assert (place.full_name, place.table_name) == ("Ada Quillfeather", "Ada 2")
    assert "Quillfeather" not in teacher_client.get(known_pupils(maths, school_class)).text

    stranger = {"pupils": [zed.pk]}
    assert teacher_client.post(known_pupils(maths, club), stranger).status_code == 404
    assert (
        "Tick them again" in teacher_client.post(known_pupils(maths, school_class), stranger).text
    )
    assert maths.pupils.count() == 2


def test_homework_is_due_from_every_class_that_is_not_archived(live, school_class, club, ada, addy):
    due_at = datetime(timezone.now().year + 2, 1, 5, 8, tzinfo=UTC)
    owls, chess, not_hers = (
        make_homework(each, activity=CASE) for each in (school_class, club, club)
    )
    Homework.objects.update(due_at=due_at)
    club.homework.filter(pk=not_hers.pk).update(is_for_everyone=False)
    archive_game(owls.series, {ada: {}})
    client = sign_in(ada)

    home = client.get("/")
    assert [(task.homework, bool(task.done)) for task in home.context["tasks"]] == [
        (chess, False),
        (owls, True),
    ]
    assert all(words in home.text for words in ("at 09:00", "at 17:00", "Chess club"))
    assert "Addy" in client.get(chess.link).text
    assert client.post(url("play_homework", chess)).status_code == 302
    assert chess.given_levels.get().pupil == addy
    assert client.post(url("play_homework", not_hers)).status_code == 404

    change(club, archived_at=timezone.now())
    assert [task.homework for task in client.get("/").context["tasks"]] == [owls]
    assert client.post(url("play_homework", chess)).status_code == 404


def test_a_pupils_pages_cost_no_more_queries_with_more_classes(school_class, club, ada):
    def count():
        with CaptureQueriesContext(connection) as queries:
            assert client.get("/").status_code == 200
            client.get(reverse("lessons:call"))
        return len(queries)

    def fill(each):
        archive_game(make_homework(each).series, {ada: {}})
        make_lesson(each, ended_at=None)

    fill(school_class)
    client = sign_in(ada)
    count()  # Fills caches.
    with_one = count()
    enrol(club, ada.user, Name("Ada"))
    fill(club)
    assert count() <= with_one


def test_either_card_opens_either_lesson_under_that_classs_name(
    live, coach, club, pupils, addy, zed
):
    desk = plan(coach, club)
    host = Child(desk.lesson, zed)
    for pupil in pupils[:2]:
        host.client.post(f"{desk.lesson.door}partner/", {"card": pupil.card_code})
    here = desk.lesson.participants.exclude(device="")
    assert {place.name for place in here} == {"Addy", "Zed"}

    child = Child(desk.lesson, pupils[0])
    desk.begin([child, host])
    [person] = desk.table().seat_of(child.device).people
    assert (person.name, person.user) == ("Addy", addy.user_id)


def test_a_pupil_chooses_between_two_open_lessons(school_class, club, ada, addy):
    client, call = sign_in(ada), reverse("lessons:call")
    owls, chess = (make_lesson(each, ended_at=None) for each in (school_class, club))
    choice = client.get(call).text
    assert owls.door in choice and chess.door in choice and club.name in choice

    Lesson.objects.filter(pk=chess.pk).update(created_at=timezone.now() - timedelta(1))
    assert client.get(call).headers["HX-Redirect"] == owls.door


def test_the_strictest_safeguard_wins_and_all_help_counts(school_class, club, pupils, addy, zed):
    user = addy.user
    Pupil.objects.filter(pk=addy.pk).update(aids=["large_type"])
    change(club, may_play_with_anyone=True, may_use_any_deck=True)
    known = {each.user_id for each in (*pupils, zed)} | {school_class.owner_id, club.owner_id}
    assert safeguards_for(user) == Safeguards(known, True, ("large_type",))

    change(school_class, may_use_any_deck=True)
    assert safeguards_for(user)[:2] == (known, False)
    change(school_class, archived_at=timezone.now())
    assert safeguards_for(user)[:2] == (None, False)


def test_a_shared_pupil_does_not_bring_two_classes_to_one_table(live, pupils, addy, zed):
    code, bo, stranger = (
        code_in(sign_in(addy).post("/new/museum/")),
        sign_in(pupils[1]),
        sign_in(zed),
    )
    bo.post(f"/t/{code}/join/")
    assert has_seat(bo, code)
    assert stranger.post(f"/t/{code}/join/").status_code == 403


def test_the_lesson_that_a_pupil_is_in_decides_their_language(school_class, club, ada, addy):
    change(club, language="es")
    assert language_of(ada.user) == "es"
    change(school_class, language="de")
    assert language_of(ada.user) == "de"
    Pupil.objects.filter(pk=addy.pk).update(language="fr")
    assert language_of(ada.user) == "fr"
    make_lesson(school_class, ended_at=None).participants.create(pupil=ada, device="tablet")
    assert language_of(ada.user) == "de"


def test_a_pupil_plays_the_packs_of_their_present_teachers(starter_packs, club, pupils, addy):
    def may_play(pupil):
        return playable_packs("museum", pupil.user).filter(slug="museum").exists()

    Pack.objects.filter(slug="museum").update(owner=club.owner, is_public=False)
    assert may_play(addy) and not may_play(pupils[1])
    change(club, archived_at=timezone.now())
    assert not may_play(addy)


def test_each_teacher_sees_only_their_own_classs_work(
    teacher, coach, school_class, club, ada, addy
):
    def seen_by(user, record):
        try:
            return grant_for(Visitor("laptop", user), record.id, timezone.now()).acquaintances
        except Closed:
            return None

    for work in (make_lesson(school_class, title="Owls only"), make_homework(school_class)):
        record = archive_game(work.series, {ada: {}})
        assert (seen_by(teacher, record), seen_by(club.owner, record)) == ({0: "Ada"}, None)
    own = archive_game("", {ada: {}})
    assert (seen_by(teacher, own), seen_by(club.owner, own)) == ({0: "Ada"}, {0: "Addy"})

    archive_game(make_homework(club).series, {addy: {}})
    api = f"/api/v1/classes/{club.pk}/"
    [line] = coach.get(f"{api}report/").json()["results"]
    assert (line["pupil"], line["games"]) == (addy.pk, 1)
    [homework] = coach.get(f"{api}homework/").json()["results"]
    assert [work["pupil"] for work in homework["handed_in"]] == [addy.pk]
    pages = [url(name, club) for name in ("class", "cards", "settings", "report")]
    pages += [url(name, club, addy) for name in ("pupil", "pupil_report")]
    for page in (*pages, f"{api}pupils/", reverse("ideas:family", args=[club.pk, addy.pk])):
        answer = coach.get(page)
        assert answer.status_code == 200
        assert not re.findall(rf"Owls|Ada\b|Quillfeather|{ada.printed_code}", answer.text), page
    assert coach.get(url("pupil", club, ada)).status_code == 404


def test_a_new_name_stays_in_its_class(school_class, ada, addy):
    update_pupil(addy, table_name="Queen", kept_apart=[])
    assert account(ada).table_name == "Ada"
    update_pupil(ada, table_name="Owlet", kept_apart=[])
    assert account(ada).table_name == "Owlet"
    assert list(ada.user.enrolments.values_list("table_name", flat=True)) == ["Owlet", "Queen"]
    classes.archive(school_class, timezone.now())
    assert account(ada).table_name == "Queen"


@pytest.fixture
def in_the_club(live, coach, club, ada, addy):
    """Ada is playing in the club's lesson, with her Owls card."""
    desk = plan(coach, club)
    desk.begin([child := Child(desk.lesson, ada)])
    return desk, child


@pytest.mark.parametrize("action", ["bell", "archive", "delete"])
def test_another_classs_end_leaves_a_pupil_in_their_lesson(
    action, in_the_club, teacher_client, school_class, ada, addy
):
    (desk, child), left_behind = in_the_club, sign_in(ada)
    teacher_client.post(url(action, school_class), {"delete-name": school_class.name})
    assert signed_in_as(left_behind).is_anonymous
    assert signed_in_as(child.client) == ada.user
    assert child.place.is_here and desk.table().seat_of(child.device)
    assert signed_in_as(sign_in(addy)) == ada.user
    old_card = Client().post(reverse("classroom:sign_in"), {"code": ada.card_code})
    assert (old_card.status_code == 302) == (action == "bell")


def test_the_bell_signs_out_a_pupil_who_came_from_a_lesson_that_is_still_open(
    in_the_club, teacher_client, school_class
):
    _, child = in_the_club
    child.client.post(f"{plan(teacher_client, school_class).lesson.door}enter/")
    teacher_client.post(url("bell", school_class))
    assert signed_in_as(child.client).is_anonymous


def test_a_new_card_signs_out_everywhere_and_spares_the_other_card(
    in_the_club, teacher_client, school_class, ada, addy
):
    desk, child = in_the_club
    teacher_client.post(url("reset_card", school_class, ada))
    assert signed_in_as(child.client).is_anonymous
    assert desk.table().seat_of(child.device) is None
    assert signed_in_as(sign_in(addy)) == ada.user


def test_the_account_and_its_rank_go_only_with_the_last_place(
    live, teacher_client, school_class, club, pupils, ada, addy
):
    User.objects.filter(pk=ada.user_id).update(rank=Rank.values[1])
    owls, chess = (make_homework(each, activity=CASE) for each in (school_class, club))
    archive_game(owls.series, {ada: {}})
    shared = archive_game(make_lesson(school_class).series, {ada: {}, pupils[1]: {}})
    kept = {archive_game(series, {ada: {}}).id for series in (chess.series, "")}
    client = sign_in(ada)
    _, club_table = (code_in(client.post(url("play_homework", each))) for each in (owls, chess))

    assert "Remove from this class" in teacher_client.get(url("pupil", school_class, ada)).text
    teacher_client.post(url("delete_pupil", school_class, ada))
    assert (account(ada).rank, account(ada).table_name) == (Rank.values[1], "Addy")
    assert set(ada.user.results.values_list("game_id", flat=True)) == kept
    assert set(GameRecord.objects.values_list("id", flat=True)) == {*kept, shared.id}
    assert [table.code for table in TableRecord.objects.all()] == [club_table]

    erasing.delete_class(club)
    assert not User.objects.filter(pk=ada.user_id).exists()
    assert Result.objects.get().user == pupils[1].user


def test_a_removed_pupil_leaves_no_name_at_the_lessons_table(in_the_club, coach, club, addy):
    desk, _ = in_the_club
    coach.post(url("delete_pupil", club, addy))
    assert "Addy" not in repr(desk.table().seats)
    assert account(addy).enrolments.count() == 1


def test_deleting_both_places_at_once_deletes_the_account(live, ada, addy):
    erasing.delete_pupils([ada, addy])
    assert not User.objects.filter(pk=ada.user_id).exists()


def test_deleting_a_class_does_not_claim_to_have_deleted_a_shared_pupil(club, coach, addy):
    address = reverse("classroom:delete", args=[club.pk])
    page = coach.post(address, {"delete-name": club.name}, follow=True).text
    assert "keep their accounts" in page and "all its pupils’ data" not in page


def test_a_lesson_left_open_does_not_hide_another_classs_next_one(school_class, club, ada, addy):
    def poll(page):
        return client.get(re.search(r'hx-get="([^"]+)"', page.text)[1])

    client, chess = sign_in(ada), make_lesson(club, ended_at=None)
    Lesson.objects.filter(pk=chess.pk).update(created_at=timezone.now() - timedelta(1))
    offer = client.get(reverse("lessons:call"))
    assert club.name in offer.text and poll(offer).status_code == 204
    owls = make_lesson(school_class, ended_at=None)
    assert poll(offer)["HX-Redirect"] == owls.door
    Lesson.objects.update(ended_at=timezone.now())
    emptied = poll(offer)
    assert "Join the lesson" not in emptied.text and poll(emptied).status_code == 204
