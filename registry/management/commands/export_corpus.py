from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from analysis.errors import InputError
from registry.catalog import tables
from registry.catalog.credit import notice
from registry.catalog.models import Corpus
from registry.catalog.spreadsheets import write_csv
from registry.installation import prepare
from registry.management.base import AtlasCommand, writing


class Command(AtlasCommand):
    help = "Export a corpus's annotations and features."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("--format", choices=["csv"], default="csv")
        parser.add_argument("--out", type=Path, required=True)

    def handle(self, slug: str, out: Path, **_: Any) -> None:
        prepare()
        corpus = Corpus.objects.held().filter(slug=slug).first()
        if not corpus or not (holding := corpus.version.holding):
            held = ", ".join(Corpus.objects.held().values_list("slug", flat=True)) or "none"
            raise InputError(f'There is no data of "{slug}". Corpora with data: {held}.')
        table = tables.recordings(holding)[tables.ANNOTATIONS].join(tables.features(holding))
        terms = out.with_name(f"{out.name}.licence.txt")  # inside, it would trip CSV readers
        with writing(out) as file, writing(terms) as terms_file:
            write_csv(table, file)
            terms_file.write(notice([corpus.version]))
        self.stdout.write(f"{len(table):,} recordings are in {out}, and their terms in {terms}.")
