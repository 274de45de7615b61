from xml.etree import ElementTree

import pytest

from tests.support.pipeline import published

pytestmark = pytest.mark.slow


def test_feeds_and_crawlers_get_what_they_need(owner, reviewer, client):
    published(owner, reviewer, table_access="request", agreement="Be kind.")
    assert ElementTree.fromstring(client.get("/feed.xml").text).find("{*}entry/{*}updated").text
    assert "Disallow: /*?" in client.get("/robots.txt").text
    assert client.get("/releases/").url == "/releases/latest/"
    assert "under a minute in all" in client.get("/corpora/simulated/").text
