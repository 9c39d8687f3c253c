from packs.renditions import rendition_url


def test_pages_are_packed_and_pictures_are_not(client, starter_packs, museum):
    def encoding(url):
        response = client.get(url, headers={"Accept-Encoding": "gzip"})
        assert response.status_code == 200
        return response.get("Content-Encoding")

    assert encoding("/museum/cases/") == "gzip"
    assert encoding(rendition_url((museum.scenes[0].picture,), 240)) is None
