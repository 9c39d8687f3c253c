import pytest
from allauth.mfa.models import Authenticator
from django.core.management import call_command
from django.test import Client

from accounts import recovery, tokens
from accounts.models import User
from classroom.models import Teacher
from signin.services import require_second_factor
from tests.support.players import PASSWORD, sign_in, signed_in_as
from tests.support.providers import app_code

# allauth announces a new app only once it is committed.
pytestmark = pytest.mark.django_db(transaction=True)

BASE = "/accounts/second-factor/"
SET_UP, CONFIRM, SIGN_IN = f"{BASE}set-up/", f"{BASE}confirm/", f"{BASE}sign-in/"


def set_up_app(browser):
    secret = browser.get(SET_UP).context["form"].secret
    assert browser.post(SET_UP, {"code": app_code(secret)}).url == f"{BASE}codes/"
    return secret


def is_kept_at(browser, page):
    pages = ("/", "/admin/", "/admin/login/", "/classes/", "/accounts/export/", f"{BASE}codes/")
    is_sent = all(browser.get(each).get("Location", "").startswith(page) for each in pages)
    return is_sent and browser.get("/api/v1/classes/").json()["code"] == "second_factor"


@pytest.fixture
def secret(client, mia):
    User.objects.update(is_staff=True, is_superuser=True)
    sign_in(client)
    return set_up_app(client)


@pytest.mark.parametrize("role", ["teacher", "curator"])
def test_an_admin_requires_it_of_staff_who_are_already_signed_in(admin_client, client, mia, role):
    sign_in(client)
    admin_client.post("/admin/second-factor/", {"required": "yes"})
    assert is_kept_at(admin_client, SET_UP) and signed_in_as(client) == "mia"
    if role == "teacher":
        Teacher.objects.create(user=mia)
    else:
        User.objects.update(is_staff=True)
    assert is_kept_at(client, SET_UP)
    set_up_app(client)
    assert signed_in_as(client) == "mia"
    client.post(f"{BASE}remove/")
    assert is_kept_at(client, SET_UP)


def test_setting_up_outlasts_a_reload_and_leads_back_to_where_they_were(client, mia):
    sign_in(client)
    page = f"{SET_UP}?next=/classes/"
    secret = client.get(page).context["form"].secret
    assert secret in client.get(page).text
    codes = client.post(page, {"code": app_code(secret)}, follow=True)
    assert 'primary" href="/classes/"' in codes.text
    assert 'primary" href="/"' in client.get(f"{BASE}codes/?next=//elsewhere.example").text
    assert client.get(SET_UP).url == BASE
    client.post(f"{BASE}remove/")
    assert secret not in client.get(SET_UP).text


def test_help_can_be_read_while_a_code_is_owed(secret, mia):
    (browser := Client()).force_login(mia)
    assert is_kept_at(browser, CONFIRM)
    assert "remove_second_factor" in browser.get("/help/administrator/").text


def test_a_password_is_not_enough_at_either_sign_in_page(secret):
    browser = Client()
    browser.post("/admin/login/", {"username": "mia", "password": PASSWORD})
    assert sign_in(browser).url == SIGN_IN and signed_in_as(browser) is None
    assert 'inputmode="numeric"' in browser.get(SIGN_IN).text
    assert "Incorrect code" in browser.post(SIGN_IN, {"code": "abc"}).text
    browser.post(SIGN_IN, {"code": app_code(secret, later=1)})
    assert browser.get("/admin/").status_code == 200


def test_a_recovery_code_is_not_enough_and_a_backup_code_works_once(client, secret, mia):
    backup = client.get(f"{BASE}codes/").context["unused_codes"][0]
    asked = {"username": "mia", "code": recovery.issue_code(mia), "password": PASSWORD}
    (browser := Client()).post("/accounts/recover/", asked)
    assert is_kept_at(browser, CONFIRM)
    for page in (f"{BASE}remove/", "/accounts/reauthenticate/", "/accounts/delete/"):
        assert browser.post(page, {"password": PASSWORD}).url.startswith(CONFIRM)
    browser.post(CONFIRM, {"code": backup})
    assert signed_in_as(browser) == "mia"
    sign_in(other := Client())
    assert "Incorrect code" in other.post(SIGN_IN, {"code": backup}).text


def test_guesses_are_limited(secret):
    sign_in(browser := Client())
    for _ in range(5):
        browser.post(SIGN_IN, {"code": "abc"})
    browser.post(SIGN_IN, {"code": app_code(secret, later=1)})
    assert signed_in_as(browser) is None


def test_a_provider_is_not_enough(client, arrive):
    require_second_factor(True)
    arrive(client)
    assert is_kept_at(client, SET_UP)
    secret = set_up_app(client)
    assert arrive(other := Client(), form={"next": "/classes/"}).url == SIGN_IN
    assert other.post(SIGN_IN, {"code": app_code(secret, later=1)}).url == "/classes/"
    assert signed_in_as(other) == "ngozi"


def test_with_no_password_a_late_set_up_asks_for_a_new_sign_in(client, arrive, settings):
    require_second_factor(True)
    arrive(client)
    settings.ACCOUNT_REAUTHENTICATION_TIMEOUT = 0
    assert "Sign out and in again" in client.get("/", follow=True).text


def test_older_sessions_and_tokens_do_not_get_round_it(client, mia):
    Teacher.objects.create(user=mia)
    program = Client(headers={"Authorization": f"Token {tokens.issue_token(mia, 'Marks')}"})
    sign_in(older := Client())
    assert signed_in_as(program) == "mia"
    require_second_factor(True)
    assert program.get("/api/v1/me/").json()["code"] == "second_factor"
    sign_in(client)
    set_up_app(client)
    assert is_kept_at(older, CONFIRM) and program.get("/api/v1/me/").status_code == 401


@pytest.mark.parametrize("by_command", [False, True])
def test_a_lost_phone_is_removed_and_its_session_ends(admin_client, client, secret, by_command):
    if by_command:
        call_command("remove_second_factor", "mia")
    else:
        admin_client.post("/admin/second-factor/", {"remove": "mia"})
    assert not Authenticator.objects.exists()
    sign_in(new := Client())
    set_up_app(new)
    assert is_kept_at(client, CONFIRM)
