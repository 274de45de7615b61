import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from registry.installation import prepare
from registry.management.base import AtlasCommand, writing
from registry.management.damage import over_files, report
from registry.upkeep import backups


class Command(AtlasCommand):
    help = "Write the database, the files and the secrets to one zip. The site may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, file: Path, **_: Any) -> None:
        prepare(create=False)
        os.umask(0o077)  # it holds closed recordings and password hashes
        with writing(file) as target:
            damage = backups.write(target.buffer, over_files)
        self.stdout.write(f"The backup is in {file} ({file.stat().st_size / 1e6:,.1f} MB).")
        report(damage)
