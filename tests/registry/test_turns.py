"""The real server and site, with a gate that holds each scoring until the test opens it."""

import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest
import requests
from django.core.handlers.wsgi import WSGIHandler
from django.urls import URLResolver, get_resolver
from rest_framework.authtoken.models import Token
from waitress import wasyncore

from registry import serving, turns
from tests.support.analyses import signed_in
from tests.support.processes import eventually

SCORES = "/api/v1/corpora/missing/scores/"


@pytest.fixture
def site(registry):
    django = WSGIHandler()
    gate = threading.Event()
    begun = []

    def application(environ, start):
        if environ["PATH_INFO"] == SCORES:
            begun.append(environ["HTTP_X_NAME"])
            gate.wait()
        return django(environ, start)

    server = serving.create_server(application, "127.0.0.1", 0)
    address = f"http://127.0.0.1:{server.effective_port}"
    with ThreadPoolExecutor(40) as threads:
        threads.submit(server.run)

        def send(name, headers):
            options = {"headers": headers | {"X-Name": name}, "timeout": 120}
            return threads.submit(requests.post, address + SCORES, **options)

        yield SimpleNamespace(address=address, send=send, begun=begun, gate=gate, server=server)
        gate.set()
        server.task_dispatcher.shutdown()
        server.trigger.pull_trigger(lambda: wasyncore.close_all(server._map))


def by_token(person):
    return {"Authorization": f"Token {Token.objects.get_or_create(user=person)[0].key}"}


def by_session(person):
    return {"Cookie": f"sessionid={signed_in(person).cookies['sessionid'].value}"}


@pytest.mark.slow
def test_one_users_tables_go_one_at_a_time_and_hold_up_nobody(site, owner, stranger):
    ways = [by_token(owner), by_session(owner), by_session(owner)]
    sent = [site.send("owner", ways[number % 3]) for number in range(turns.MOST_EACH + 1)]
    [refused] = eventually(lambda: [reply.result() for reply in sent if reply.done()])
    assert refused.status_code == 429
    assert f"The limit is {turns.MOST_EACH} requests" in refused.text
    assert requests.get(site.address + "/health/", timeout=120).status_code == 200

    site.send("stranger", by_token(stranger))
    eventually(lambda: len(site.begun) > 1)
    assert sorted(site.begun) == ["owner", "stranger"]

    site.gate.set()
    assert [reply.result().status_code for reply in sent].count(429) == 1
    assert site.begun.count("owner") == turns.MOST_EACH


@pytest.mark.slow
def test_a_request_whose_client_has_left_is_not_worked_on(site, owner):
    headers = by_token(owner)
    first = site.send("first", headers)
    eventually(lambda: site.begun)
    with pytest.raises(requests.Timeout):
        requests.post(site.address + SCORES, headers=headers | {"X-Name": "gone"}, timeout=1)
    eventually(lambda: len(site.server.active_channels) == 1)
    site.gate.set()
    first.result()
    site.send("last", headers).result()
    assert site.begun == ["first", "last"]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="There is no /dev/full.")
def test_a_large_upload_that_finds_the_disk_full_is_told_so(site, monkeypatch):
    monkeypatch.setattr("tempfile.TemporaryFile", lambda mode: Path("/dev/full").open(mode))  # noqa: SIM115
    reply = requests.put(site.address + "/health/", bytes(4 * 10**6), timeout=120)
    assert reply.status_code == 507
    assert "disk is full" in reply.text


def test_the_lines_have_a_limit_in_all_and_leave_nothing_behind(monkeypatch):
    monkeypatch.setattr(turns, "MOST_IN_ALL", 1)
    lines = turns.Turns()
    with lines.taking("one"), pytest.raises(turns.LineFullError), lines.taking("another"):
        pass
    with lines.taking("another"):
        assert list(lines._locks) == ["another"]


def names(patterns):
    for pattern in patterns:
        is_group = isinstance(pattern, URLResolver)
        yield from names(pattern.url_patterns) if is_group else [pattern.name]


def test_each_costly_name_is_that_of_a_route():
    assert set(names(get_resolver().url_patterns)) >= turns.COSTLY | turns.COSTLY_TO_CHANGE
