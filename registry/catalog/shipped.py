"""The table of listings that comes with the project."""

import csv
from pathlib import Path

from django.db import transaction

from registry.catalog.facts import FACT_NAMES
from registry.catalog.forms import read_facts
from registry.catalog.models import Corpus, Version

TABLE = Path(__file__).parent / "data" / "corpora.csv"


@transaction.atomic
def load_listings() -> None:
    """Add the listings that are missing. What is there, edited or withdrawn, is left alone."""
    present = set(Corpus.objects.values_list("slug", flat=True))
    with TABLE.open(encoding="utf-8", newline="") as table:
        rows = [row for row in csv.DictReader(table) if row["slug"] not in present]
    for row in rows:
        facts = read_facts({name: value for name, value in row.items() if name in FACT_NAMES})
        in_paper = row["in_van_rijn_2023"] == "yes"
        corpus = Corpus.objects.create(slug=row["slug"], in_van_rijn_2023=in_paper)
        corpus.current = Version.objects.create(corpus=corpus, number=1, compiled=True, **facts)
        corpus.save()
