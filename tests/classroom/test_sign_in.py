import pytest
from django.core.cache import cache
from django.test import Client

from accounts.devices import COOKIE, device_for
from classroom.names import Name
from classroom.services.pupils import add_pupils
from tabletop.live import loop, tables
from tests.support.classes import sign_in, signed_in_as, url
from tests.support.devices import device_of
from tests.support.players import finish_case

SIGN_IN = "/card/"


@pytest.fixture(autouse=True)
def fresh_limits():
    cache.clear()


def test_a_code_works_however_it_is_typed(client, pupils):
    client.post(SIGN_IN, {"code": f" {pupils[0].printed_code.lower()} "})
    assert signed_in_as(client) == pupils[0].user


def test_a_card_also_works_in_the_box_for_table_codes(live, client, pupils):
    mistyped = client.post("/join/", {"code": "CCCC-CCCC"}, follow=True)
    assert "No card has that code" in mistyped.text
    client.post("/join/", {"code": pupils[0].printed_code}, follow=True)
    assert signed_in_as(client) == pupils[0].user


def test_sixty_pupils_at_one_address_get_in_though_a_third_mistype_twice(school_class):
    for number, pupil in enumerate(add_pupils(school_class, [Name("Mia")] * 60)):
        client = Client()
        for _ in range(2 if number % 3 == 0 else 0):
            assert "No card has that code" in client.post(SIGN_IN, {"code": "CCCC-CCC"}).text
        client.post(SIGN_IN, {"code": pupil.card_code})
        assert signed_in_as(client) == pupil.user


def test_a_pupil_who_keeps_guessing_is_stopped_and_their_class_is_not(client, pupils):
    answers = [client.post(SIGN_IN, {"code": "CCCCCCCC"}).status_code for _ in range(22)]
    assert (answers[0], answers[-1]) == (200, 429)
    assert signed_in_as(sign_in(pupils[0])) == pupils[0].user


def test_signing_in_inherits_nothing_from_the_devices_last_user(transactional_db, client, pupils):
    client.get("/")
    key = client.cookies[COOKIE].value
    finish_case([device_for(key)], "run", 0)
    client.post(SIGN_IN, {"code": pupils[0].card_code})
    assert client.cookies[COOKIE].value != key
    assert not pupils[0].user.results.exists()


def test_signing_in_goes_on_only_within_the_site(client, pupils):
    card = {"code": pupils[0].card_code}
    assert client.post(f"{SIGN_IN}?next=/museum/", card).url == "/museum/"
    assert client.post(f"{SIGN_IN}?next=//elsewhere.example/", card).url == "/"


def test_a_reset_stops_the_old_card_and_its_session(teacher_client, school_class, pupils):
    ada, bo = sign_in(pupils[0]), sign_in(pupils[1])
    new_card = teacher_client.post(url("reset_card", school_class, pupils[0]), follow=True)
    assert signed_in_as(ada).is_anonymous and signed_in_as(bo).is_authenticated
    assert "No card has that code" in ada.post(SIGN_IN, {"code": pupils[0].card_code}).text
    pupils[0].refresh_from_db()
    assert pupils[0].printed_code in new_card.text
    sign_in(pupils[0])


def test_the_bell_signs_out_and_parts_devices_from_seats(
    live, teacher_client, school_class, pupils
):
    ada = sign_in(pupils[0])
    table_page = ada.post("/new/museum/").url
    code = table_page.split("/")[-2]
    assert ada.get(f"/api/v1/tables/{code}/").status_code == 200

    teacher_client.post(url("bell", school_class))

    assert signed_in_as(ada).is_anonymous
    assert ada.get(f"/api/v1/tables/{code}/").status_code == 403
    at_home = sign_in(pupils[0])
    at_home.post(f"{table_page}join/")
    [seat] = loop.run(tables.read(code)).seats
    assert seat.device == device_of(at_home)
