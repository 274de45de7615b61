"""What backup, restore and verify share."""

from collections.abc import Iterable

from django.core.management import CommandError
from tqdm import tqdm

from registry.upkeep.inventory import Damage


def over_files(names: list[str]) -> Iterable[str]:
    return tqdm(names, unit=" files", disable=None)


def report(damage: list[Damage]) -> None:
    if damage:
        raise CommandError("\n".join(["Some stored files are damaged:", *map(str, damage)]))
