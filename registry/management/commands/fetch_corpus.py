from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from analysis.reading.options import Reading
from registry.installation import prepare
from registry.management.fetching import DOWNLOADS, fetch
from registry.management.importing import ImportingCommand
from registry.management.reading import Request


class Command(ImportingCommand):
    help = "Download open corpora from their publishers, verify them and import them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "names", nargs="+", choices=DOWNLOADS, type=lambda name: name.lower().replace("-", "")
        )
        super().add_arguments(parser)

    def handle(self, names: list[str], approve: bool, no_refit: bool, **_: Any) -> None:
        admin, paths = prepare(), {}
        for download in (DOWNLOADS[name] for name in names):
            self.stdout.write(f"{download.slug} is licensed {download.licence}.")
            paths[download] = fetch(download, settings.ATLAS_HOME / "downloads")
        for number, (download, path) in enumerate(paths.items(), 1):
            request = Request(path, [], Reading(layout=download.layout), facts={}, access={})
            submission = self.submit(admin, download.slug, request)
            path.unlink()  # its files are in the storage now
            if approve:
                self.approve(submission, "", refit=not no_refit and number == len(paths))
