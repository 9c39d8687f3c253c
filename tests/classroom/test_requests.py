"""Asking the admin to teach, and to make packs."""

import re

from classroom.models import Teacher


def answer(admin_client, user, action):
    assert f">{user.username}</b> asks to" in admin_client.get("/admin/").text
    fields = {"action": action, "index": 0, "_selected_action": Teacher.objects.get(user=user).pk}
    admin_client.post("/admin/classroom/teacher/", fields)
    assert "Waiting for your answer" not in admin_client.get("/classes/").text


def test_one_who_is_turned_down_can_ask_again(client, user, admin_client):
    client.force_login(user)
    client.post("/teach/", {"note": "Elm School"})
    answer(admin_client, user, "turn_down")
    assert client.get("/classes/").status_code == 403
    client.post("/teach/", {"note": "Elm School, Year 5"})
    answer(admin_client, user, "approve")
    assert "Ask to use the studio" in client.get("/classes/").text


def test_the_suggested_answer_gives_no_more_than_teaching(client, user, admin_client):
    client.force_login(user)
    client.post("/teach/", {"note": "Elm School"})
    page = admin_client.get("/admin/").text
    assert re.findall(r'class="button primary" name="action" value="(\w+)"', page) == ["approve"]


def test_a_teacher_asks_her_way_into_the_studio(teacher, teacher_client, admin_client):
    assert "You have asked." in teacher_client.post("/teach/", follow=True).text
    answer(admin_client, teacher, "turn_down")
    assert teacher_client.get("/admin/").status_code == 302
    teacher_client.post("/teach/")
    answer(admin_client, teacher, "appoint")
    assert "Open the studio" in teacher_client.get("/classes/").text
    assert "Start a pack" in teacher_client.get("/admin/").text
