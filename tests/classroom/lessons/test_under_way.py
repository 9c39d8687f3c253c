"""Finding the lesson that is open now."""

import re

from django.urls import reverse
from django.utils import timezone

from classroom.lessons.selectors import FRESH_FOR
from classroom.models import Lesson
from tests.support.classes import browser_of
from tests.support.lessons import Child, plan


def consoles_on(client, address):
    return re.findall(r'href="([^"]+)" aria-describedby="under-way', client.get(address).text)


def test_teach_and_the_class_lead_with_its_console(class_desk, co_teacher, other_teacher):
    teach, client = reverse("classroom:desk"), class_desk.client
    class_page = class_desk.lesson.school_class.get_absolute_url()
    quick = plan(client)
    plan(client, rehearse="")
    assert consoles_on(client, teach) == [quick.base, class_desk.base]
    assert consoles_on(client, class_page) == [class_desk.base]
    assert consoles_on(browser_of(co_teacher), teach) == [class_desk.base]
    assert consoles_on(browser_of(other_teacher), teach) == []
    client.post(f"{class_desk.base}end/")
    Lesson.objects.filter(pk=quick.lesson.pk).update(created_at=timezone.now() - FRESH_FOR)
    assert consoles_on(client, teach) == consoles_on(client, class_page) == []


def test_a_pupil_left_on_the_last_lessons_page_is_called_to_the_next(class_desk, pupils):
    child, call = Child(class_desk.lesson, pupils[0]), reverse("lessons:call")
    assert call not in child.page().text
    second = plan(class_desk.client, class_desk.lesson.school_class)
    assert f'hx-get="{call}"' in child.page().text
    assert child.client.get(call)["HX-Redirect"] == second.lesson.door


def test_each_sign_in_at_a_shared_device_comes_in_by_itself(class_desk, pupils):
    device, door = browser_of(pupils[0].user), class_desk.lesson.door
    marks = set()
    for pupil in (pupils[1], pupils[0], pupils[1]):
        device.post(reverse("classroom:sign_in"), {"code": pupil.card_code})
        for _load in range(2):
            marks.update(re.findall(r'data-submits-itself="([^"]+)"', device.get(door).text))
    assert len(marks) == 3


def test_the_projector_of_an_ended_lesson_offers_the_next(class_desk):
    def offered():
        page = class_desk.client.get(f"{class_desk.base}projector/").text
        return re.findall(r'id="next-lesson"[^>]* href="([^"]+)"', page)

    quick = plan(class_desk.client)
    assert offered() == []
    class_desk.client.post(f"{class_desk.base}end/")
    assert offered() == [f"{quick.base}projector/"]
