import hashlib
import json
import zipfile
from pathlib import Path

import pytest
from django.db import connection

from registry.catalog.models import Mark, Roster
from registry.upkeep import databases

pytestmark = pytest.mark.slow

DATA = Path(__file__).parents[2] / "data"
# Of the rosters and marks that the migration gave each folder when it was released.
DIGESTS = {"0.1.0": "d1de2576ba52fd3b", "b1a21ba": "bd0bf17198c3cdb8"}


def digest_of_rosters(alias):
    """A person's id is random, so the digest of their code stands in for it."""
    rosters = Roster.objects.using(alias).order_by("pk")
    marks = Mark.objects.using(alias).order_by("pk").values_list("pk", "person", "roster")
    text = json.dumps([*rosters.values_list("holding", "lineage", "people", "topics"), *marks])
    for roster in rosters:
        for code, person in roster.people.items():
            text = text.replace(person, f"{roster.lineage}/{code}")
    return hashlib.sha256(json.dumps(json.loads(text), sort_keys=True).encode()).hexdigest()[:16]


def refuse(*_):
    pytest.fail("A migration has used today's models, on the site's own database.")


@pytest.mark.parametrize("version", DIGESTS)
def test_the_migration_that_calls_record_holding_keeps_its_effect(
    version, tmp_path, django_db_blocker
):
    """It runs before later columns exist, so it may use only what the migration passes to it."""
    path = zipfile.ZipFile(DATA / f"{version}.zip").extract("atlas.sqlite3", tmp_path)
    with (
        django_db_blocker.unblock(),
        connection.execute_wrapper(refuse),
        databases.attached(Path(path)) as alias,
    ):
        assert digest_of_rosters(alias) == DIGESTS[version]
