from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import User
from classroom.permissions import may_teach
from signin.models import Invitation
from signin.services import invite
from tests.support.players import PASSWORD, sign_in, signed_in_as

PAGE = "/admin/invitations/"
NEW = {"username": "zed", "password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture
def link(db, settings):
    settings.SIGNUP_IS_OPEN = False
    invite(["Zed"], timezone.now())
    return Invitation.objects.get().get_absolute_url()


def test_a_list_makes_one_link_each_however_often_it_is_sent(admin_client):
    admin_client.post(PAGE, {"invitees": "Ann\r\n\r\n <b>Bo</b> \nAnn"})
    first = list(Invitation.objects.values_list("invitee", "token"))
    page = admin_client.post(PAGE, {"invitees": "Ann"}, follow=True).text
    assert list(Invitation.objects.values_list("invitee", "token")) == first
    assert [name for name, _ in first] == ["Ann", "<b>Bo</b>"]
    assert all(f"/invitations/{token}/" in page for _, token in first) and "<b>Bo" not in page
    assert "too long" in admin_client.post(PAGE, {"invitees": "x" * 201}).text


def test_addresses_copied_from_a_mail_program_get_a_link_each(admin_client):
    pasted = "a@oak.example, b@oak.example\nFox, Di <d@oak.example>; e@oak.example;\nLee, Ann"
    admin_client.post(PAGE, {"invitees": pasted})
    assert set(Invitation.objects.values_list("invitee", flat=True)) == {
        *("a@oak.example", "b@oak.example", "e@oak.example"),
        *("Fox, Di <d@oak.example>", "Lee, Ann"),
    }


def test_a_link_makes_one_teacher_while_sign_up_is_closed(client, link):
    assert client.post(link, NEW).url == "/teach/"
    assert signed_in_as(client) == "zed" and may_teach(User.objects.get())
    assert client.post(link).url == "/teach/"
    assert Client().post(link, NEW | {"username": "yan"}).status_code == 404
    assert User.objects.count() == 1


def test_an_account_accepts_by_pressing_and_a_pupil_cannot(client, link, mia):
    client.force_login(User.objects.create_user("pupil-1", is_pupil=True))
    assert client.post(link, {"accept": ""}).status_code == 403
    sign_in(browser := Client())
    assert "Accept as" in browser.get(link).text and not may_teach(mia)
    browser.post(link, {"accept": ""})
    assert may_teach(mia)


def test_a_link_works_through_a_provider_but_only_within_its_domain(client, link, arrive):
    form = {"invitation": Invitation.objects.get().token, "next": link}
    assert arrive(client, form=form, roles=[], email="a@elm.example").status_code == 403
    assert client.get(arrive(client, form=form, roles=[]).url).url == "/teach/"
    arrive(Client(), roles=[])
    assert may_teach(User.objects.get())
    assert arrive(Client(), "s2", form=form, roles=[]).status_code == 403


def test_an_expired_or_withdrawn_link_does_nothing(admin_client, client, link):
    Invitation.objects.update(expires_at=timezone.now())
    assert client.post(link, NEW).status_code == 404
    Invitation.objects.update(expires_at=timezone.now() + timedelta(1))
    admin_client.post(PAGE, {"withdraw": Invitation.objects.get().token})
    assert client.post(link, NEW).status_code == 404
