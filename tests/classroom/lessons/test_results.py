"""Each move is credited to whoever made it, and nothing done later changes that."""

import pytest

from accounts.models import User
from tests.support.classes import url
from tests.support.lessons import Child
from tests.support.players import sign_up


def figures(desk):
    report = desk.client.get(url("lesson_report", desk.lesson)).context["report"]
    return {
        line.subject.name.given: (
            line.tally.games + line.tally.cut_short,
            line.tally.actions,
            {figure.measure.key: figure.value for figure in line.figures},
        )
        for line in report.by_person
    }


def dial_the_scene(desk, children):
    """Whoever has the codex dials all five rightly. Returns that child, and another."""
    table = desk.table()
    state = table.game.state
    operator = next(c for c in children if table.seat_of(c.device).number == state.operator.seat)
    for hidden in state.hidden:
        operator.move("dial", shape=hidden.shape, variant=hidden.variant)
    return operator, next(child for child in children if child is not operator)


def finish(desk, *numbers):
    desk.order("end-game")
    for number in numbers or [1]:
        desk.table(number)


def test_signing_up_on_a_pupils_device_takes_nothing_from_them(desk, pair):
    operator, _ = dial_the_scene(desk, pair)
    finish(desk)
    before = figures(desk)
    assert before[operator.place.name][:2] == (1, 5)
    sign_up(operator.client)
    assert figures(desk) == before and not User.objects.get(username="zed").results.exists()


def test_sharing_later_merges_no_finished_games(desk):
    one, other = desk.admit(2)
    desk.begin([one], [other])
    one.move("dial", shape="star", variant=1)
    finish(desk, 1, 2)
    before = figures(desk)
    assert sorted(row[:2] for row in before.values()) == [(1, 0), (1, 1)]
    desk.change(one, "share", host=other.place.pk)
    assert figures(desk) == before


@pytest.mark.parametrize("upset", ["taken out", "moved", "put on share", "joined by a sharer"])
def test_a_pupil_keeps_their_moves_through_a_change_of_seat(desk, pair, upset):
    operator, other = dial_the_scene(desk, pair)
    name, others_name = operator.place.name, other.place.name
    if upset == "taken out":
        desk.change(operator, "remove")
        desk.change(operator, "restore")
    elif upset == "moved":
        desk.change(operator, "move", table=2)
        desk.change(operator, "move", table=1)
    elif upset == "put on share":
        desk.change(operator, "share", host=other.place.pk)
    else:
        desk.change(other, "share", host=operator.place.pk)
    finish(desk)

    rows = figures(desk)
    games, moves, measures = rows[name]
    assert (games, moves, measures["observation"], measures["part_taken"]) == (1, 5, 100, 100)
    games, moves, measures = rows[others_name]
    assert (games, moves, measures["observation"], measures["part_taken"]) == (1, 0, None, 0)


def test_deleting_a_classmate_changes_nobody_elses_figures(class_desk, school_class, pupils):
    children = [Child(class_desk.lesson, pupil) for pupil in pupils[:2]]
    class_desk.begin(children)
    operator, other = dial_the_scene(class_desk, children)
    other.move("show_hand")
    finish(class_desk)
    before, name = figures(class_desk), other.place.name
    assert before[name][2]["part_taken"] == 33
    class_desk.client.post(url("delete_pupil", school_class, operator.place.pupil))
    assert figures(class_desk)[name] == before[name]
