from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from django.contrib.auth.models import Permission
from django.db.models.deletion import Collector
from msgspec.structs import replace

from accounts.devices import Visitor
from accounts.models import Result, User
from accounts.services import delete_account
from classroom.lessons.models import Lesson, LessonTable
from classroom.models import Pupil, SchoolClass
from tabletop import services
from tabletop.core.codec import deal_of, encode, encode_table
from tabletop.core.engine import End
from tabletop.core.moves import Rematch, Start
from tabletop.core.rules import seating
from tabletop.core.table import Person, Remark, Seat
from tabletop.live import loop, tables, upkeep
from tabletop.live.cache import cached_tables
from tabletop.live.dispatch import SYSTEM, dispatch
from tabletop.models import GameRecord, TableRecord
from tabletop.storage import idle
from tests.support.players import PASSWORD, signed_in_as


@pytest.fixture
def code(live, mia, bo):
    """Mia and Bo have one game archived, one waiting for that, and a third in play."""
    code = services.open_table(services.plan("museum", {}, None))
    services.join(code, Visitor("her-device", mia), name="Mia Quibble")
    services.join(code, Visitor("his-device", bo))
    for move in (Start(), End()):
        loop.run(dispatch(code, SYSTEM, move))
    loop.run(upkeep.settle(code))
    for move in (Rematch(), End(), Rematch()):
        loop.run(dispatch(code, SYSTEM, move))
    said = (Remark(0, 0, text="Quibble here"), Remark(0, 1, text="Hello"))
    loop.run(tables.change(code, lambda table, *_: replace(table, remarks=said)))
    return code


def assert_only_bo_remains(code, bo):
    table = loop.run(tables.read(code))
    assert b"Quibble" not in encode(table) and b"her-device" not in encode(table)
    assert table.running and table.host == 1
    assert [remark.text for remark in table.remarks] == ["Hello"]
    loop.run(upkeep.settle(code))
    assert [result.user for result in Result.objects.all()] == [bo, bo]
    assert GameRecord.objects.count() == 2


def test_deleting_leaves_teammates_their_games(client, code, mia, bo):
    client.force_login(mia)
    client.post("/accounts/delete/", {"password": PASSWORD})
    assert list(User.objects.all()) == [bo] and signed_in_as(client) is None
    assert_only_bo_remains(code, bo)

    client.force_login(bo)
    assert client.get(f"/replays/{bo.results.first().game_id}/").status_code == 200


def test_an_admin_deleting_reaches_an_evicted_table(client, code, mia, bo):
    table = loop.run(tables.read(code))
    idle.evict(
        code, encode_table(table), encode(deal_of(table)), loop.run(tables.store().history(code))
    )
    loop.run(tables.store().drop(code, table.revision))
    cached_tables.clear()

    client.force_login(User.objects.create_superuser("boss"))
    client.post(f"/admin/accounts/user/{mia.pk}/delete/", {"post": "yes"})
    assert "Quibble" not in str(TableRecord.objects.get().snapshot)
    assert_only_bo_remains(code, bo)


def test_a_pupil_leaves_a_lessons_table_and_a_shared_seat_goes_on(live, pupil, bo):
    code = services.open_table(services.plan("museum", {}, None))
    people = (Person("Ada Quibble", pupil.pk, is_pupil=True), Person("Bo", bo.pk, is_pupil=True))
    loop.run(tables.change(code, lambda table, *_: seating.add(table, Seat(0, "tablet", people))))
    school_class = SchoolClass.objects.create(name="Owls", owner=bo)
    lesson = Lesson.objects.create(title="Clues", activities=[])
    LessonTable.objects.create(lesson=lesson, number=1, code=code)
    lesson.participants.create(pupil=Pupil.objects.create(user=pupil, school_class=school_class))

    delete_account(pupil)
    [seat] = loop.run(tables.read(code)).players
    assert (seat.name, seat.device) == ("A former player & Bo", "tablet")


def test_deleting_needs_the_password(client, mia):
    client.force_login(mia)
    assert "not your password" in client.post("/accounts/delete/", {"password": "wrong"}).text
    assert User.objects.exists()


def test_the_only_admin_cannot_go(client, db):
    client.force_login(User.objects.create_superuser("boss", password=PASSWORD))
    assert "only admin" in client.post("/accounts/delete/", {"password": PASSWORD}).text
    assert User.objects.exists()


def test_the_admin_counts_what_goes_with_an_account(admin_client, mia, bo, add_result):
    for player in (mia, mia, mia, bo):
        add_result(player)
    page = admin_client.get(f"/admin/accounts/user/{mia.pk}/delete/")
    assert dict(page.context["model_count"]) == {"users": 1, "results": 3}


def test_deleting_a_class_owner_needs_leave_to_delete_classes(client, mia, bo):
    SchoolClass.objects.create(name="Owls", owner=mia)
    clerk = User.objects.create_user("clerk", is_staff=True)
    clerk.user_permissions.add(Permission.objects.get(codename="delete_user"))
    client.force_login(clerk)
    for user, status in ((mia, 403), (bo, 302)):
        answer = client.post(f"/admin/accounts/user/{user.pk}/delete/", {"post": "yes"})
        assert answer.status_code == status


def test_a_game_archived_during_a_deletion_does_not_stop_it(code, mia, bo, monkeypatch):
    def delete_as_a_game_is_archived(collector):
        if mia in collector.data.get(User, ()):
            archiving.append(pool.submit(loop.run, upkeep.settle(code)))
            wait(archiving, timeout=0.5)  # It has to wait its turn, so this times out.
        return delete(collector)

    delete, archiving = Collector.delete, []
    monkeypatch.setattr(Collector, "delete", delete_as_a_game_is_archived)
    with ThreadPoolExecutor() as pool:
        delete_account(mia)
    assert archiving[0].exception() is None
    assert list(User.objects.all()) == [bo]
    assert_only_bo_remains(code, bo)
