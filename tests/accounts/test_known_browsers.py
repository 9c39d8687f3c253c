import pytest
from django.test import Client

from accounts import known_browsers, recovery
from accounts.models import User
from tests.support.players import PASSWORD, sign_in, signed_in_as

LOCKED, NEW = "Wait five minutes", "green-heron-42"


@pytest.fixture(autouse=True)
def quick_hashing(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


def used_by(*names):
    browser = Client()
    for name in names:
        sign_in(browser, name)
        browser.post("/accounts/logout/")
    return browser


def guesses_allowed(browser, name="mia"):
    return sum("do not go together" in sign_in(browser, name, "wrong").text for _ in range(8))


def gets_in(browser, name="mia", password=PASSWORD):
    sign_in(browser, name, password)
    return signed_in_as(browser) is not None


def test_guesses_elsewhere_do_not_lock_her_own_laptop(mia):
    laptop, classroom = used_by("mia"), used_by("mia")
    assert guesses_allowed(Client()) == guesses_allowed(classroom) == 5
    assert not gets_in(Client()) and not gets_in(classroom)
    assert gets_in(laptop, " MIA ")


def test_clearing_cookies_or_signing_in_again_buys_no_guesses(mia):
    browser = used_by("mia")
    for _ in range(3):
        sign_in(browser, password="wrong")
    assert gets_in(browser)
    browser.post("/accounts/logout/")
    assert guesses_allowed(browser) == 2
    assert guesses_allowed(Client()) == 0


def test_only_a_browser_that_she_has_used_is_known(mia):
    User.objects.create_user("zed", password=PASSWORD)
    his, shared, altered = used_by("zed"), used_by("mia", "zed"), used_by("mia")
    altered.cookies[known_browsers.COOKIE] = "0" + altered.cookies[known_browsers.COOKIE].value
    guesses_allowed(Client())
    assert guesses_allowed(his) == guesses_allowed(altered) == 0
    assert gets_in(shared)


def test_a_name_that_nobody_has_locks_in_the_same_way(db):
    assert guesses_allowed(Client(), "nobody") == 5


def test_a_new_password_lifts_the_lock_and_forgets_old_browsers(mia):
    old = used_by("mia")
    guesses_allowed(Client())
    mia.set_password(NEW)
    mia.save()
    assert gets_in(Client(), password=NEW)
    assert guesses_allowed(Client()) == 5
    assert guesses_allowed(old) == 0


def test_the_browser_that_resets_it_cannot_be_locked_out_again(client, mia):
    guesses_allowed(client)
    fields = {"username": "mia", "code": recovery.issue_code(mia), "password": NEW}
    client.post("/accounts/recover/", fields)
    del client.cookies["sessionid"]
    guesses_allowed(Client())
    assert gets_in(client, password=NEW)


def test_a_signed_in_owner_can_confirm_her_password_during_a_lock(client, mia):
    client.force_login(mia)
    guesses_allowed(Client())

    def confirm(password):
        return client.post("/accounts/recovery-code/", {"password": password})

    assert confirm(PASSWORD).status_code == 302
    assert [LOCKED in confirm("wrong").text for _ in range(6)] == [False] * 5 + [True]


def test_a_flood_from_the_schools_address_spares_known_browsers(mia, settings):
    settings.ACCOUNT_RATE_LIMITS = {"login": "12/m/ip", "login_failed": "6/m/ip,5/5m/key"}
    laptop = used_by("mia")
    answers = [sign_in(Client(), f"name{number}", "wrong") for number in range(12)]
    assert LOCKED in answers[6].text and answers[-1].status_code == 429
    assert not gets_in(Client())
    assert gets_in(laptop)
