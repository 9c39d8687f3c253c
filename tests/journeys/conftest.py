import uuid

import pytest
from playwright.sync_api import expect

from tests.support.browsers import press

SIGN_A_TEACHER_IN = """
from django.test import Client
from classroom.models import Teacher
from accounts.models import User
teacher, client = User.objects.create_user("{name}"), Client()
Teacher.objects.create(user=teacher)
client.force_login(teacher)
print(client.cookies["sessionid"].value)
"""


@pytest.fixture
def console(server, open_page):
    """A teacher's console, in a rehearsal that has started."""
    page = open_page(server.url)
    session = server.shell(SIGN_A_TEACHER_IN.format(name=uuid.uuid4().hex))
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": server.url}])
    page.goto(f"{server.url}/lessons/new/")
    page.get_by_role("button", name="Rehearse").click()
    press(page, "Start")
    expect(page.get_by_role("button", name="Pause all")).to_be_visible()
    return page
