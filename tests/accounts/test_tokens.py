import pytest
from django.test import Client

from accounts.models import PersonalToken, User
from accounts.tokens import MAX_TOKENS, issue_token
from tests.support.api import post
from tests.support.players import work_shift


def ask(key, path="/api/v1/me/", scheme="Token"):
    return Client().get(path, headers={"Authorization": f"{scheme} {key}"})


def test_a_token_is_shown_until_copied_stored_hashed_and_revocable(client, mia):
    client.force_login(mia)
    key = client.post("/accounts/tokens/", {"name": "<i>script"}, follow=True).context["key"]
    assert key in client.get("/accounts/tokens/").text
    client.post("/accounts/tokens/", {"done": ""})
    assert key not in str(PersonalToken.objects.values().get())
    assert ask(key).json()["name"] == "mia"
    page = client.get("/accounts/tokens/").text
    assert key not in page and "&lt;i&gt;script" in page and "Last used" in page

    client.post(f"/accounts/tokens/{mia.tokens.get().pk}/revoke/")
    assert (ask(key).status_code, ask(key).json()["code"]) == (401, "authentication_failed")


def test_progress_and_history(starter_packs, mia, add_result):
    add_result(mia, game="mansion", subject="people", metrics={"guesses": 7})
    work_shift([mia], "WWLWW")
    key = issue_token(mia, "mine")
    progress = ask(key).json()
    assert (progress["rank"], progress["next_rank"]) == ("sleuth", "detective")
    assert [promotion["rank"] for promotion in progress["promotions"]] == ["sleuth"]
    earned = [badge["slug"] for badge in progress["badges"] if badge["earned"]]
    assert sorted(earned) == ["first-collar", "front-door"]
    [case] = [record for record in progress["records"]["museum"] if record["played"]]
    assert (case["won"], case["lost"], case["best_seconds"], case["stars"]) == (4, 1, 200, 3)

    assert ask(key, "/api/v1/me/history/").json()["count"] == 6
    [match] = ask(key, "/api/v1/me/history/?game=mansion").json()["results"]
    assert match["metrics"] == {"guesses": 7}
    assert ask(key, "/api/v1/me/history/?game=chess").json()["code"] == "malformed"


@pytest.mark.parametrize("change", [{"is_active": False}, {"is_pupil": True}])
def test_a_token_dies_with_its_owners_right_to_one(mia, change):
    key = issue_token(mia, "mine")
    User.objects.update(**change)
    assert ask(key).status_code == 401


def test_a_token_is_no_seat_and_opens_no_page(mia):
    key = issue_token(mia, "mine")
    assert ask(key, scheme="Bearer").status_code == 401
    assert ask(key, "/accounts/export/").status_code == 302
    assert [ask(bad).status_code for bad in ("", "two words", "é")] == [401] * 3


def test_a_token_only_reads_unless_it_was_made_to_play(live, client, mia):
    def open_table(**ticked):
        key = client.post("/accounts/tokens/", {"name": "bot", **ticked}, follow=True).context[
            "key"
        ]
        headers = {"Authorization": f"Token {key}"}
        return post(Client(), "/api/v1/tables/", {"game": "museum"}, headers)

    client.force_login(mia)
    refused = open_table()
    assert (refused.status_code, refused.json()["code"]) == (403, "token_limited")
    assert open_table(may_play="on").status_code == 201


def test_tokens_are_limited(client, mia):
    for number in range(MAX_TOKENS):
        issue_token(mia, str(number))
    client.force_login(mia)
    assert "Revoke one" in client.post("/accounts/tokens/", {"name": "more"}).text
    assert mia.tokens.count() == MAX_TOKENS


def test_the_schema_describes_the_token(client, db):
    schema = client.get("/api/v1/schema/").json()
    assert {"personalToken": []} in schema["paths"]["/api/v1/me/history/"]["get"]["security"]
