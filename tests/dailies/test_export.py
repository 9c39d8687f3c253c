from datetime import date

from django.utils import timezone

from tabletop.models import Daily


def test_a_players_export_has_her_dailies_and_not_their_deals(client, user):
    daily = Daily.objects.create(game="museum", day=date(2026, 3, 4), spec={"seed": "hidden"})
    daily.tries.create(user=user, code="HERS", started_at=timezone.now(), solved=True, seconds=61)
    daily.tries.create(device="a-guest", code="OTHER", started_at=timezone.now())
    client.force_login(user)
    answer = client.get("/accounts/export/")
    [hers] = answer.json()["dailies"]
    assert (hers["day"], hers["game"], hers["solved"]) == ("2026-03-04", "museum", True)
    assert hers["seconds"] == 61 and "hidden" not in answer.text
