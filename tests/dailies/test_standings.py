from datetime import date, timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from dailies import selectors
from tabletop.models import Daily
from tabletop.results import days

TODAY = date(2027, 3, 1)


@pytest.fixture
def daily(db):
    return Daily.objects.create(game="mansion", day=TODAY, spec={"title": "A mystery"})


def enter(daily, name, effort=5, seconds=60, competes=True, **traits):
    user = User.objects.create(username=name, **{"on_leaderboards": True} | traits)
    figures = {"effort": effort, "seconds": seconds, "competes": competes}
    return daily.tries.create(user=user, code=name, started_at=timezone.now(), **figures)


@pytest.mark.parametrize(
    ("past", "current", "best"),
    [("", 0, 0), ("+", 1, 1), ("++ ", 2, 2), ("++-", 0, 2), ("++  ", 0, 2), ("+++ +-++", 2, 3)],
)
def test_a_streak_is_days_solved_in_a_row(past, current, best):
    """`past` ends today: solved, lost, or not played."""
    marks = enumerate(reversed(past))
    outcomes = {TODAY - timedelta(ago): mark == "+" for ago, mark in marks if mark != " "}
    assert selectors.streak_of(outcomes, TODAY) == (current, best)


def test_a_day_ends_at_the_servers_midnight(settings):
    settings.TIME_ZONE = "Pacific/Auckland"
    end = days.end_of(TODAY)
    assert end.isoformat() == "2027-03-02T00:00:00+13:00"
    assert days.day_at(end - timedelta(seconds=1)) == TODAY != days.day_at(end)


def test_only_consenting_unaided_adults_are_listed(daily):
    enter(daily, "shy", on_leaderboards=False)
    enter(daily, "pupil", is_pupil=True)
    enter(daily, "banned", is_active=False)
    enter(daily, "helped", competes=False)
    daily.tries.create(device="guest", code="guest", started_at=timezone.now(), competes=True)
    enter(daily, "slow", seconds=90)
    enter(daily, "wordy", effort=6, seconds=1)
    enter(daily, "quick", seconds=30)
    board = selectors.leaderboard(daily, None)
    assert [line.name for line in board.lines] == ["quick", "slow", "wordy"]


def test_your_own_place_is_shown_below_the_top_ten(daily):
    tries = [enter(daily, f"p{n}", effort=n // 4, seconds=n // 2) for n in range(14)]
    for place in (3, 11, 12, 14):
        board = selectors.leaderboard(daily, tries[place - 1])
        assert [line.place for line in board.lines if line.is_own] == [place]
        assert board.size == 14


def test_joining_and_leaving_take_effect_at_once(daily, client):
    client.force_login(enter(daily, "mia", on_leaderboards=False).user)
    client.post("/daily/visibility/", {"shown": ""})
    assert selectors.leaderboard(daily, None).size == 1
    client.post("/daily/visibility/")
    assert selectors.leaderboard(daily, None).size == 0
