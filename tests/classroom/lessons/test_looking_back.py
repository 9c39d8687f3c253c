"""What a teacher sees of a game that the bell stopped."""

from tests.support.lessons import Child


def test_it_is_not_lost_and_only_her_own_screen_names_the_pupils(class_desk, pupils):
    desk, children = class_desk, [Child(class_desk.lesson, pupil) for pupil in pupils[:2]]
    desk.begin(children)
    desk.client.post(f"{desk.base}end/")

    page = desk.client.get(f"/reports/lessons/{desk.lesson.pk}/")
    report = page.context["report"]
    assert [play.outcome for play in report.plays] == ["Cut short"] * 2
    assert report.overall.tally.games == 0 and "1 cut short" in page.text

    replay = f"/replays/{report.plays[0].uuid}/"
    grant = desk.client.get(replay).context["grant"]
    assert set(grant.names().values()) == {pupil.given_name for pupil in pupils[:2]}
    assert set(grant.names(anonymous=True).values()) == {"Player 1", "Player 2"}
    assert not children[0].client.get(replay).context["grant"].acquaintances


def test_the_big_screen_leads_back_to_the_debrief_and_never_off_the_site(desk, pair):
    debrief = desk.client.post(f"{desk.base}end/", follow=True)
    [(_, [game])] = debrief.context["tables"]
    screen, back = f"/replays/{game.id}/projector/", f"{desk.base}debrief/"
    assert f'href="{screen}?next={back}"' in debrief.text
    assert f'href="{back}"' in desk.client.get(screen, {"next": back}).text
    assert "elsewhere" not in desk.client.get(screen, {"next": "//elsewhere.example/"}).text


def test_a_quick_lessons_replay_has_the_generated_names(desk, pair):
    names = {child.place.name for child in pair}
    desk.client.post(f"{desk.base}end/")
    report = desk.client.get(f"/reports/lessons/{desk.lesson.pk}/").context["report"]
    grant = desk.client.get(f"/replays/{report.plays[0].uuid}/").context["grant"]
    assert set(grant.names().values()) == names
