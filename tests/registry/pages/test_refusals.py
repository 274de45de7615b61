"""A download that is refused is a page in a browser, and stays JSON or text for a program."""

import pytest

from tests.support.corpora import feature_table, table_file
from tests.support.pipeline import published

pytestmark = pytest.mark.slow

BROWSER = {"Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"}
PROGRAMS = [{}, {"Accept": "*/*"}, {"Accept": "application/json, text/xml, application/xml, */*"}]
REFUSED = {
    "/api/v1/corpora/closed/export/csv/": "rows are not open to you",
    "/api/v1/corpora/closed/splits/": "rows are not open to you",
    "/api/v1/corpora/closed/ratings/": "rows are not open to you",
    "/api/v1/corpora/closed/recordings/0/audio/": "Sign in",
    "/api/v1/corpora/open/export/huggingface/": "We hold only its features",
    "/api/v1/corpora/open/export/csv/?colour=red": "is not known",
    "/api/v1/corpora/open/recordings/?shortest=x": "shortest",
    "/api/v1/corpora/gone/export/csv/": "There is no such page",
    "/api/v1/combined.zip?corpus=closed": "not open to you: closed",
    "/api/v1/combined.csv": "Name at least one corpus",
    "/corpora.csv?colour=red": "is not known",
}


def test_each_refusal_keeps_its_status_and_its_cause(client, owner, reviewer):
    files = {"t.csv": table_file(feature_table(rows=8))}
    published(owner, reviewer, files, "closed", kind="table")
    published(owner, reviewer, files, "open", kind="table", table_access="open")
    for address, cause in REFUSED.items():
        page = client.get(address, headers=BROWSER)
        assert page["Content-Type"].startswith("text/html"), address
        assert cause in page.text, address
        for headers in PROGRAMS:
            reply = client.get(address, headers=headers)
            assert reply.status_code == page.status_code >= 400
            assert not reply["Content-Type"].startswith("text/html")
    download = client.get("/api/v1/corpora/open/export/csv/", headers=BROWSER)
    assert download["Content-Type"] == "application/zip"
