from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from registry.management.base import AtlasCommand
from registry.management.damage import over_files, report
from registry.upkeep import backups


class Command(AtlasCommand):
    help = "Bring a backup into an empty data folder, database and storage."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, file: Path, **_: Any) -> None:
        damage = backups.restore(file, over_files)
        self.stdout.write(f"{file} is restored.")
        report(damage)
