from argparse import ArgumentParser
from typing import Any

from registry.installation import prepare
from registry.management.base import AtlasCommand
from registry.releases.services import request_refit


class Command(AtlasCommand):
    help = "Make a release from the current pool."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--wait", action="store_true", help="wait, and fit here if no worker runs"
        )

    def handle(self, **options: Any) -> None:
        job = request_refit(by=prepare())
        if options["wait"]:
            self.finish_refit(job)
        else:
            self.stdout.write(f"The refit is queued as job {job.pk}. A worker will run it.")
