import gc
import os
import shutil
from itertools import filterfalse
from pathlib import Path

import hypothesis
import pytest
from django.contrib.auth.models import User

from tests.support.processes import Installation

SHARED = Path(__file__).parents[2] / "shared"
SLOWEST = ("@findings", "test_fit", "cluster/", "test_serve", "browser/", "intake/", "registry/")

hypothesis.settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=50
)
hypothesis.settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also workflows, faults and browsers")
    parser.addoption("--pin", action="store_true", help="add what is new to tests/pinned/outlines")


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    """Leave out the slow tests unless they are asked for, and order and group the others.

    Tests that share a costly fixture stay in one process. The slowest come first, so that no core
    idles at the end.
    """
    if not config.getoption("slow"):
        config.hook.pytest_deselected(items=list(filter(is_slow, items)))
        items[:] = filterfalse(is_slow, items)
    for item in items:
        item.add_marker(pytest.mark.xdist_group(group_of(item)))
    yield
    items.sort(key=place_of)
    gc.freeze()  # or each collection of garbage would walk through all the libraries again


def group_of(item):
    return "findings" if "built" in item.fixturenames else item.module.__name__


def place_of(item):
    name = f"{item.nodeid}@{group_of(item)}"
    return [*(part in name for part in SLOWEST), True].index(True)


def is_slow(item):
    is_marked = item.get_closest_marker("slow") is not None
    return is_marked or item.path.parent.name in {"browser", "cluster"}


def require(present, reason):
    """Skip on a machine that lacks something, but never in CI."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def shared():
    require(SHARED.is_dir(), "The real corpora and reference results are not in ../shared.")
    return SHARED


@pytest.fixture(scope="session")
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    require(path, "Chromium is not on the PATH.")
    return path


@pytest.fixture
def registry(transactional_db, settings, tmp_path):
    """Give a test an empty storage, and an empty database whose commits are real."""
    settings.MEDIA_ROOT = tmp_path / "files"


@pytest.fixture
def owner(registry):
    return User.objects.create_user("owner", "owner@example.org")


@pytest.fixture
def stranger(registry):
    return User.objects.create_user("stranger", "stranger@example.org")


@pytest.fixture
def reviewer(registry):
    return User.objects.create_superuser("reviewer", "reviewer@example.org")


@pytest.fixture
def atlas(tmp_path):
    """Return an installation for real commands, whose data folder does not exist yet."""
    return Installation(tmp_path / "home")
