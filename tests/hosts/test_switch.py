"""Who may use the network switch, and what it says. A journey opens real sockets."""

import errno

import pytest
from django.test import Client
from django.urls import reverse

from hosts import public_urls, switch
from packs.models import Pack
from packs.publishing import clone, publish
from tests.support.classes import make_teacher

WIFI, VPN = ("en0", "172.20.4.17/22"), ("utun4", "10.8.0.6/24")
HERE = {"Host": "127.0.0.1:8000"}


class Listeners:
    def __init__(self):
        self.addresses, self.errors = set(), {}

    def add(self, address):
        if address in self.errors:
            raise OSError(self.errors[address], "")
        assert address not in self.addresses
        self.addresses.add(address)

    def remove(self, addresses):
        assert addresses <= self.addresses
        self.addresses -= addresses


@pytest.fixture
def listeners(plug_in, settings, monkeypatch, db):
    """`play` as it comes, on a laptop with Wi-Fi and a VPN."""
    settings.PLAY_HOST, settings.ALLOWED_HOSTS = "127.0.0.1", ["127.0.0.1", "localhost"]
    plug_in(WIFI, VPN)
    listeners = Listeners()
    monkeypatch.setattr(switch, "installed", switch.Switch(listeners))
    return listeners


@pytest.fixture
def owner(listeners):
    return Client(headers=HERE)


def press(client, position, **fields):
    return client.post("/network/", {"network": position, **fields}, follow=True)


def test_addresses_and_allowed_hosts_follow_the_switch(owner, listeners):
    def statuses():
        hosts = ("172.20.4.17:8000", "laptop.local:8000")
        return [owner.get("/join/", headers={"Host": host}).status_code for host in hosts]

    assert (listeners.addresses, public_urls.public_origin(), statuses()) == (set(), "", [400] * 2)
    for _ in range(2):
        assert "Shut phones out" in press(owner, "open").text
    assert listeners.addresses == {"172.20.4.17", "10.8.0.6"}
    assert (public_urls.public_origin(), statuses()) == ("http://172.20.4.17:8000", [200] * 2)
    for _ in range(2):
        assert "Let phones join" in press(owner, "shut").text
    assert (listeners.addresses, public_urls.public_origin(), statuses()) == (set(), "", [400] * 2)


@pytest.mark.parametrize(
    "stranger",
    [
        {"REMOTE_ADDR": "172.20.4.99"},
        {"HTTP_HOST": "rebound.example:8000"},
        {"HTTP_HOST": "localhost:9000"},
        {"HTTP_X_FORWARDED_FOR": "127.0.0.1"},
        {"HTTP_X_FORWARDED_HOST": "games.example"},
        {"HTTP_X_FORWARDED_PROTO": "http"},
        {"HTTP_FORWARDED": "for=127.0.0.1"},
        {"HTTP_X_REAL_IP": "127.0.0.1"},
        {"HTTP_VIA": "1.1 proxy"},
        {"HTTP_CF_CONNECTING_IP": "172.20.4.99"},
        {"SERVER_PROTOCOL": "HTTP/1.0"},
    ],
    ids=str,
)
def test_it_is_not_there_for_another_device_or_through_a_proxy(listeners, settings, stranger):
    settings.ALLOWED_HOSTS = ["*"]
    client, meta = Client(), {"HTTP_HOST": HERE["Host"]}
    client.force_login(make_teacher("ms-okafor"))
    assert "Let phones join" in client.get("/address/", **meta).text
    meta |= stranger
    assert "Let phones join" not in client.get("/address/", **meta).text
    assert client.get("/network/", **meta).status_code == 404
    assert client.post("/network/", {"network": "open"}, **meta).status_code == 404
    assert not listeners.addresses


def test_it_is_not_there_unless_play_installs_it(owner, monkeypatch):
    monkeypatch.setattr(switch, "installed", None)
    assert press(owner, "open").status_code == 404


def test_another_site_cannot_press_it(listeners):
    browser = Client(enforce_csrf_checks=True, headers=HERE)
    token = browser.get("/network/").cookies["csrftoken"].value

    def status(origin, **fields):
        fields["network"] = "open"
        return browser.post("/network/", fields, headers={"Origin": origin}).status_code

    assert status("http://127.0.0.1:8000") == 403
    assert status("http://127.0.0.1:3000", csrfmiddlewaretoken=token) == 403
    assert browser.get("/network/?network=open").status_code == 200
    assert not listeners.addresses
    assert status("http://127.0.0.1:8000", csrfmiddlewaretoken=token) == 302


def test_it_goes_back_only_to_this_site_and_knows_two_positions(owner):
    def back_from(page):
        return owner.post("/network/", {"network": "shut", "next": page}).url

    assert back_from("/join/") == "/join/"
    assert {back_from(page) for page in ("//elsewhere.example/", "nonsense", "")} == {"/network/"}
    assert press(owner, "ajar").status_code == 400


def test_no_network_and_only_a_vpn_are_explained(owner, plug_in, listeners):
    plug_in()
    assert "on no network" in press(owner, "open").text and not listeners.addresses
    plug_in(VPN)
    assert "only on a VPN" in press(owner, "open").text


@pytest.mark.parametrize(
    ("error", "words"), [(errno.EADDRINUSE, "using port 8000"), (errno.EACCES, "would not let")]
)
def test_a_failure_is_explained_and_leaves_it_shut(owner, listeners, error, words):
    listeners.errors = {"172.20.4.17": error}
    assert words in press(owner, "open").text and not listeners.addresses
    listeners.errors = {"10.8.0.6": error}
    assert "can join" in press(owner, "open").text and listeners.addresses == {"172.20.4.17"}


def test_a_new_network_is_not_let_in_unasked(owner, plug_in, listeners):
    press(owner, "open")
    plug_in(("en0", "192.168.1.9/24"))
    assert "network has changed" in owner.get("/network/").text
    assert public_urls.public_origin() == ""
    press(owner, "open")
    assert listeners.addresses == {"192.168.1.9"}


def test_a_packs_link_that_no_phone_could_open_comes_with_the_switch(
    owner, starter_packs, admin_user
):
    owner.force_login(admin_user)
    pack = clone(Pack.objects.get(slug="museum"), admin_user, "Ours")
    publish(pack)
    page = reverse("admin:packs_pack_link", args=[pack.pk])
    assert "Let phones join" in owner.post(page, follow=True).text
    assert "http://172.20.4.17:8000/" in press(owner, "open", next=page).text
