"""What happens while nobody has the console open."""

from tabletop.core.rules import managed, playing, timing
from tabletop.core.table import Role
from tests.support.lessons import MATCH, plan


def test_a_table_goes_through_both_games_though_nobody_finishes_one(desk, pair, later):
    def wait(seconds):
        later(seconds + 1)
        for child in pair:
            child.renew_presence()
        return desk.table()

    assert wait(540).game.state.phase == "last_chance"
    assert wait(managed.PATIENCE_SECONDS - 30).running
    assert "Still thinking?" in pair[0].page().text
    table = wait(30)
    assert not table.running and timing.due(table) == table.goes_on_at
    table = wait(playing.VERDICT_SECONDS)
    assert (table.game, table.spec.game) == (None, "mansion")
    assert wait(managed.BRIEFING_SECONDS).game.state.phase == "setting"
    table = wait(managed.PATIENCE_SECONDS)
    assert len(table.history) == 2 and timing.due(table) == table.idle_at

    desk.order("start")
    assert not desk.table().running
    desk.order("start", 1)
    assert desk.table().running


def test_an_absent_pupil_is_excused_and_dealt_back_in(desk, pair, later):
    stays, goes = pair
    for _ in range(3):
        later(30)
        stays.renew_presence()
    table = desk.table()
    assert table.seat_of(goes.device).role is Role.LEFT
    assert [len(member.hand) for member in table.game.state.crew] == [28]

    goes.renew_presence()
    assert [len(member.hand) for member in desk.table().game.state.crew] == [14, 14]


def test_nobody_is_excused_for_an_outage_or_a_pause(desk, pair, later):
    later(200)
    pair[0].renew_presence()
    assert len(desk.table().players) == 2
    desk.order("pause")
    later(200)
    pair[0].renew_presence()
    desk.order("resume")
    assert len(desk.table().players) == 2


def test_a_table_that_everyone_has_left_waits_for_them(desk, pair, later):
    later(3000)
    assert not desk.table().running
    later(60)
    table = desk.table()
    assert table.position == 0 and timing.due(table) == table.idle_at
    pair[0].renew_presence()
    assert desk.table().position == 1


def test_a_case_that_needs_company_has_a_stand_in(live, teacher_client):
    desk = plan(teacher_client, activities=["museum:sleepy-walrus"])
    desk.begin(desk.admit(1))
    assert desk.table().game.state.deal.case.solo


def test_bots_rehearse_a_lesson_by_themselves(live, teacher_client, later):
    desk = plan(teacher_client, activities=[MATCH, "museum:grand-opening"], rehearse="on")
    desk.order("start")
    for _ in range(80):
        later(7)
        if (table := desk.table()).position and table.game and table.game.moves > 5:
            break
    assert table.history[0].verdicts and table.spec.game == "museum" and table.game.moves > 5
    assert len(desk.room().tables) == 4
