from urllib.parse import parse_qs, urlsplit

import pytest
from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django.forms import model_to_dict
from django.test import Client

from accounts.models import User
from classroom.models import Teacher
from classroom.permissions import may_teach
from signin import claims
from signin.forms import ProviderForm
from signin.models import Provider
from tests.support.players import sign_in, signed_in_as

START, CONNECT = "/accounts/school/school/", "/accounts/school/"


def test_a_teacher_gets_one_account_and_little_is_kept(client, arrive, outside, settings):
    settings.SIGNUP_IS_OPEN = False
    client.post("/language/", {"language": "es"})
    assert arrive(client, form={"next": "/classes/"}, name="Ngozi Eze").url == "/classes/"
    arrive(again := Client(), email="renamed@oak.example", form={"next": "//elsewhere.test/"})
    assert signed_in_as(client) == signed_in_as(again) == "ngozi"
    user, account = User.objects.get(), SocialAccount.objects.get()
    assert may_teach(user) and not user.is_staff and not user.has_usable_password()
    assert (user.email, user.first_name, user.language) == ("", "", "es")
    assert (account.provider, account.uid, account.extra_data) == (outside.url, "s1", {"sub": "s1"})
    assert again.cookies["django_language"].value == "es"


def test_leaving_uses_pkce_and_keeps_the_strict_csp(client, provider):
    page = client.post(START)
    asked = parse_qs(urlsplit(page["Refresh"].partition("url=")[2]).query)
    assert page.status_code == 200 and asked["code_challenge_method"] == ["S256"]
    assert "form-action 'self'" in page["Content-Security-Policy"].split("; ")


def test_an_address_or_username_never_leads_to_an_account(client, arrive, mia):
    EmailAddress.objects.create(user=mia, email=mia.email, verified=True, primary=True)
    arrive(client, email=mia.email, preferred_username="mia")
    assert SocialAccount.objects.get().user != mia
    assert signed_in_as(client) not in (None, "mia")


def test_the_same_subject_from_another_issuer_is_someone_else(client, arrive):
    arrive(client)
    SocialAccount.objects.update(provider="https://old.example")
    arrive(other := Client())
    assert signed_in_as(other) not in (None, signed_in_as(client))


@pytest.mark.parametrize(
    "told",
    [
        {"email": "a@elm.example"},
        {"email": "a@notoak.example"},
        {"email_verified": False},
        {"roles": ["Pupil"]},
        {"roles": "Staffroom"},
    ],
)
def test_others_get_no_account(client, arrive, told):
    assert arrive(client, **told).status_code == 403
    assert not User.objects.exists()


def test_everyone_can_be_given_an_account_without_teaching(client, arrive):
    Provider.objects.update(admits_everyone=True)
    arrive(client, roles=[])
    assert signed_in_as(client) == "ngozi" and not Teacher.objects.exists()


def test_the_domain_and_deactivation_also_stop_an_old_account(arrive):
    arrive(Client())
    assert arrive(Client(), email="ngozi@elm.example").status_code == 403
    User.objects.update(is_active=False)
    assert arrive(Client()).url == "/accounts/inactive/"


def test_teaching_follows_changes_of_the_claim(arrive):
    arrive(Client())
    Teacher.objects.update(is_approved=False)
    for roles, teaches in ((["Staff"], False), ([], False), (["Head"], True), ([], False)):
        arrive(Client(), roles=roles)
        assert may_teach(User.objects.get()) == teaches


def test_google_is_limited_by_its_hosted_domain_and_lists_teachers_by_address():
    google = Provider(issuer="https://accounts.google.com", domains="oak.example")
    google.teacher_claim, google.teacher_values = "email", "Ngozi@oak.example\r\n\r\n"
    private = {"email": "ngozi@oak.example", "email_verified": True}
    assert not claims.is_in_domain(google, private)
    assert claims.is_in_domain(google, private | {"hd": "oak.example"})
    assert claims.says_teacher(google, private)
    assert not claims.says_teacher(google, private | {"email_verified": False})


def test_an_answer_works_once_and_only_where_it_was_asked_for(client, provider, outside):
    outside.describe("s1", email="a@oak.example", email_verified=True, roles="Staff")
    back = outside.answer(client.post(START), sub="s1")
    assert "another browser" in Client().get(back).text
    assert client.get(back).url == "/"
    client.logout()
    assert client.get(back).status_code == 400


def test_failures_are_explained(client, arrive, outside):
    denied = client.get(outside.answer(client.post(START), action="deny"))
    assert 400 <= denied.status_code < 500 and "That did not work" in denied.text
    Provider.objects.update(client_secret="wrong")
    assert "tell the admin" in arrive(client).text
    Provider.objects.update(issuer=f"{outside.url}/gone")
    assert "not answering" in client.post(START).text
    Provider.objects.update(is_active=False)
    assert client.post(START).status_code == 404
    assert "Sign in with" not in client.get("/accounts/login/").text


def test_an_owner_connects_and_disconnects_an_old_account(client, arrive, mia):
    sign_in(client)
    arrive(client, start=CONNECT, form={"connect": "school"})
    arrive(other := Client())
    assert signed_in_as(other) == "mia" and may_teach(mia)
    client.post(CONNECT, {"disconnect": "school"})
    assert not SocialAccount.objects.exists()


def test_connecting_needs_a_recent_sign_in(client, provider, mia, settings):
    sign_in(client)
    settings.ACCOUNT_REAUTHENTICATION_TIMEOUT = 0
    assert client.post(CONNECT, {"connect": "school"}).url.startswith("/accounts/reauthenticate/")


def test_an_account_with_no_password_gets_none_but_exports_and_deletes_itself(client, arrive, live):
    arrive(client)
    for page in ("recovery-code", "password/set"):
        assert client.get(f"/accounts/{page}/").url == "/accounts/"
    client.post(CONNECT, {"disconnect": "school"})
    assert client.get("/accounts/export/").json()["sign_in"]["providers"][0]["uid"] == "s1"
    assert "not your username" in client.post("/accounts/delete/", {"username": "x"}).text
    client.post("/accounts/delete/", {"username": "ngozi"})
    assert not User.objects.exists() and not SocialAccount.objects.exists()


def test_the_admin_checks_a_provider_and_never_shows_its_secret(admin_client, provider, outside):
    def errors(**changes):
        return set(ProviderForm(fields | changes, instance=Provider.objects.get()).errors)

    fields = model_to_dict(provider) | {"client_secret": ""}
    page = f"/admin/signin/provider/{provider.pk}/change/"
    assert provider.client_secret not in admin_client.get(page).text
    assert admin_client.post(page, fields).status_code == 302
    assert Provider.objects.get().client_secret == provider.client_secret
    for issuer in (f"{outside.url}/gone", f"{outside.url}/", "nonsense", "http://["):
        assert errors(issuer=issuer) == {"issuer"}
    assert errors(domains="oak") == {"domains"}
    assert errors(teacher_values="") == {"teacher_values"}
    Provider.objects.update(issuer=(google := "https://accounts.google.com"))
    assert errors(issuer=google, domains="") == {"domains"}  # Unchanged, so it is not called.


def test_a_refused_form_keeps_the_typed_secret_and_the_redirect_address(admin_client):
    typed = {"name": "Oak", "slug": "oak", "client_secret": "shown-once"}
    page = admin_client.post("/admin/signin/provider/add/", typed).text
    assert 'value="shown-once"' in page and "/accounts/school/oak/callback/" in page
