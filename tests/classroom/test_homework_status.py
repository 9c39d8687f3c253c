from classroom.reports import building
from classroom.selectors import Status
from tests.support.classes import archive_game, make_homework, sign_in, url


def test_overdue_homework_stays_until_it_is_done(starter_packs, school_class, pupils):
    ada = pupils[0]
    coming, *overdue, done = [
        make_homework(school_class, days_left=days) for days in (2, -15, -40, -90, -200, -300)
    ]
    archive_game(done.series, {ada: {}})
    page = sign_in(ada).get("/").text
    places = [page.index(f'"{url("play_homework", each)}"') for each in (coming, *overdue)]
    assert places == sorted(places)
    assert places[-2] < page.index("1 more is overdue") < places[-1]
    assert f'"{url("play_homework", done)}"' not in page


def test_a_game_in_progress_is_not_called_not_started(live, school_class, pupils):
    homework, other = [
        make_homework(school_class, activity="museum:grand-opening") for _ in range(2)
    ]
    client = sign_in(pupils[0])
    code = client.post(url("play_homework", homework)).url.split("/")[-2]

    def status(of):
        return [person.status for person in building.homework_report(of).people[:2]]

    assert status(homework) == [Status.NOT_STARTED] * 2
    move, origin = {"id": "1", "type": "start"}, {"Origin": "http://testserver"}
    client.post(f"/api/v1/tables/{code}/moves/", move, "application/json", headers=origin)
    assert status(homework) == [Status.UNFINISHED, Status.NOT_STARTED]
    assert status(other) == [Status.NOT_STARTED] * 2
