"""What is loaded at the start decides how long people wait, so it is held without a clock."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import prosody_atlas
from registry.management.overview import SUMMARIES

ROOT = Path(__file__).parents[1]
SAMPLER = {"pymc", "nutpie", "numba", "arviz"}


def loaded_by(code):
    program = f"{code}\nimport sys\nprint(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return set(done.stdout.splitlines()[-1].split())


@pytest.mark.parametrize(
    "code",
    ["import prosody_atlas", "from registry.cli import main; main()"],
    ids=str.split,
)
def test_the_package_and_the_help_load_no_large_library(code):
    assert loaded_by(code).isdisjoint({"numpy", "django"})


def test_only_fitting_loads_the_sampler():
    assert loaded_by("from prosody_atlas import extract, report, read_ratings").isdisjoint(SAMPLER)
    assert loaded_by("from prosody_atlas import fit") & SAMPLER


def test_every_name_that_editors_see_can_be_used_and_no_other():
    tree = ast.parse(Path(prosody_atlas.__file__).read_text())
    [for_editors] = (node.body for node in tree.body if isinstance(node, ast.If))
    seen = {alias.name: line.module for line in for_editors for alias in line.names}
    assert {name: getattr(prosody_atlas, name).__module__ for name in dir(prosody_atlas)} == seen
    assert not hasattr(prosody_atlas, "nothing")


def test_the_help_lists_every_command():
    commands = {path.stem for path in (ROOT / "registry/management/commands").glob("[a-z]*.py")}
    assert commands == set(SUMMARIES)


def test_checking_a_corpus_loads_neither_scipys_parts_nor_opensmile():
    loaded = loaded_by("import analysis.reading.check.local, analysis.api.report_json")
    assert loaded.isdisjoint({"scipy.special", "scipy.sparse", "opensmile"})
