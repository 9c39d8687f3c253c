from dataclasses import replace

from accounts.models import Result
from games.kind import MUSEUM
from tabletop.core import registry
from tests.support.rehearsals import seat_for


def test_each_result_gets_its_own_seats_metrics(record):
    first, second, third = (result.metrics for result in Result.objects.order_by("seat"))
    assert (first["dials"], first["dials_right"]) == (5, 3)
    assert (second["dials"], second["dials_right"]) == (5, 5)
    assert (third["dials"], third["scenes"], third["scenes_right"], third["clues"]) == (0, 2, 1, 1)


def test_a_game_with_no_coach_is_stored_without_metrics(record_of, monkeypatch):
    monkeypatch.setitem(registry.kinds, "museum", replace(MUSEUM, coach=None))
    record_of(seat_for(0))
    assert Result.objects.get().metrics == {}


def test_a_faulty_coach_costs_only_the_metrics(record_of, monkeypatch, caplog):
    faulty = replace(MUSEUM.coach, metrics=lambda steps, who: 1 / 0)
    monkeypatch.setitem(registry.kinds, "museum", replace(MUSEUM, coach=faulty))
    record_of(seat_for(0))
    assert Result.objects.get().verdict == "won"
    assert "ZeroDivisionError" in caplog.text
