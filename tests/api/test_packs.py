from packs.transfer import import_pack
from tests.support.pack_files import small_pack


def test_a_private_pack_is_its_owners_and_keeps_its_hiding_spots_back(starter_packs, client, user):
    def listed():
        return [pack["slug"] for pack in client.get("/api/v1/packs/").json()["results"]]

    import_pack(small_pack("museum", "our-museum"), owner=user)
    public = listed()
    assert {"museum", "mansion"} <= set(public) and "our-museum" not in public
    assert client.get("/api/v1/packs/our-museum/").json()["code"] == "not_found"

    client.force_login(user)
    assert listed() == sorted([*public, "our-museum"])
    content = client.get("/api/v1/packs/our-museum/").json()["content"]
    assert "scenes" not in content and len(content["cases"]) == 2
    assert client.get(content["symbols"][0]["picture"])["Content-Type"] == "image/webp"
