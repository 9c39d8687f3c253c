def test_a_time_names_its_zone(client, mia, add_result, settings):
    settings.TIME_ZONE = "Europe/Berlin"
    add_result(mia)
    client.force_login(mia)
    assert "1 Mar 2026, 01:00 CET" in client.get("/casebook/history/").text
