"""A site of its own for a benchmark, with real workers."""

import os
import re
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

MANAGE = [sys.executable, str(Path(__file__).parents[1] / "manage.py")]


@dataclass(frozen=True)
class Site:
    address: str
    home: Path
    process_id: int

    def run(self, *arguments: str) -> str:
        environment = os.environ | {"ATLAS_HOME": str(self.home)}
        return subprocess.check_output([*MANAGE, *arguments], env=environment, text=True)

    def query(self, statement: str) -> list[Any]:
        with closing(sqlite3.connect(self.home / "atlas.sqlite3")) as database:
            return database.execute(statement).fetchall()

    def wait_for(self, statement: str) -> None:
        while not self.query(statement):
            time.sleep(0.5)


@contextmanager
def serving(*arguments: str, cold: bool = False) -> Iterator[Site]:
    """`cold` starts with an empty Numba cache, as after an install."""
    with tempfile.TemporaryDirectory() as folder:
        variables = {"ATLAS_HOME": folder} | (
            {"NUMBA_CACHE_DIR": f"{folder}/cache"} if cold else {}
        )
        command = [*MANAGE, "serve", "--port", "0", *arguments]
        with subprocess.Popen(
            command, env=os.environ | variables, stdout=subprocess.PIPE, text=True
        ) as server:
            assert server.stdout
            try:
                [address] = re.findall(r"http://[\d.:]+", server.stdout.readline())
                yield Site(address, Path(folder, "demo" * ("--demo" in arguments)), server.pid)
            finally:
                server.terminate()
                server.communicate()
