import re

import pytest

from registry.benchmarks.models import Transfer
from registry.intake.owners import owner_actions
from tests.support.corpora import feature_table
from tests.support.pipeline import work

pytestmark = pytest.mark.slow

API = "/api/v1/corpora/first"


def test_the_matrix_grows_with_each_corpus_and_forgets_a_withdrawn_one(add_table, client, owner):
    def cells():
        found = client.get("/api/v1/benchmarks/transfer/").json()["results"]
        return {(c["trained_on"], c["tested_on"]): c["reason"] or c["result"] for c in found}

    first = add_table("first", feature_table(0, 48))
    work("benchmark")
    kept = Transfer.objects.get()
    add_table("second", feature_table(1, 48, ("neutral", "anger", "fear")))
    add_table("third", feature_table(2, 48, ("neutral", "sadness")))
    work("benchmark")
    assert (len(cells()), Transfer.objects.filter(pk=kept.pk).exists()) == (9, True)
    assert cells()["first", "second"]["classes"] == ["neutral", "anger"]
    assert cells()["first", "second"]["uar"] > 0.7
    assert cells()["third", "first"] in client.get("/benchmarks/").text

    owner_actions.withdraw(first, by=owner, reason="Consent was revoked.")
    client.force_login(owner)
    assert len(cells()) == Transfer.objects.count() == 4
    for url in ("/benchmarks/", "/api/v1/benchmarks/"):
        assert not re.search(r"[/>\"]first[/<\"]", client.get(url).text)
    gone = ("/corpora/first/benchmarks/", f"{API}/benchmarks/", f"{API}/splits/", f"{API}/ratings/")
    assert {client.get(url).status_code for url in gone} == {404}
