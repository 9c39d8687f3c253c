import pytest
from django.test import Client

from accounts.first_admin import first_admin_path
from accounts.models import User
from tests.support.players import PASSWORD
from tests.support.studio import fields_of


def fields(password=PASSWORD):
    return {"username": "boss", "password1": password, "password2": password}


def test_the_link_makes_one_admin_and_signs_them_in(client, db):
    link = first_admin_path()
    assert client.post(link, fields(), follow=True).request["PATH_INFO"] == "/admin/"
    assert User.objects.get().is_superuser
    assert first_admin_path() is None
    assert client.post(link, fields() | {"username": "second"}).status_code == 404


def test_another_sites_link_does_nothing(client, db, settings):
    link = first_admin_path()
    settings.SECRET_KEY = "another site's key"
    assert client.post(link, fields()).status_code == 404
    assert not User.objects.exists()


def test_a_weak_password_does_not_use_up_the_link(client, db):
    link = first_admin_path()
    assert "too common" in client.post(link, fields("password")).text
    assert first_admin_path() == link


def test_a_used_link_stays_dead_when_the_site_has_lost_its_admin(client, db):
    link = first_admin_path()
    client.post(link, fields())
    User.objects.all().delete()

    assert Client().get(link).status_code == 404
    fresh = first_admin_path()
    assert (Client().get(link).status_code, Client().get(fresh).status_code) == (404, 200)


@pytest.mark.parametrize("right", ["is_superuser", "is_staff", "is_active"])
def test_the_only_admin_cannot_give_up_their_rights(admin_client, admin_user, right):
    def save():
        page = admin_client.get(url := f"/admin/accounts/user/{admin_user.pk}/change/")
        kept = {name: value for name, value in fields_of(page).items() if name != right}
        kept |= {"date_joined_0": "2026-01-01", "date_joined_1": "09:00"}
        return admin_client.post(url, kept)

    assert "only administrator" in save().text
    assert getattr(User.objects.get(), right)
    User.objects.create_superuser("deputy")
    assert save().status_code == 302


def test_the_last_admins_cannot_be_deleted(admin_client, admin_user, user):
    def delete(*users):
        chosen = {"action": "delete_selected", "_selected_action": [each.pk for each in users]}
        return admin_client.post("/admin/accounts/user/", chosen | {"post": "yes"})

    alone = admin_client.post(f"/admin/accounts/user/{admin_user.pk}/delete/", {"post": "yes"})
    deputy = User.objects.create_superuser("deputy")
    together = delete(admin_user, deputy, user)

    assert "no administrator" in alone.text and "no administrator" in together.text
    assert User.objects.count() == 3
    delete(deputy, user)
    assert User.objects.get() == admin_user
