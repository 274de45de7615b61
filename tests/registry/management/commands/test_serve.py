import sqlite3
import urllib.request
from contextlib import closing
from pathlib import Path

import pytest

from analysis.models.results import FitSummary
from tests.support.processes import eventually


def page(site, path="/"):
    with urllib.request.urlopen(site.address + path) as reply:
        return reply.read().decode()


def is_running(process_id):
    status = Path(f"/proc/{process_id}/status")
    return status.exists() and "zombie" not in status.read_text()


@pytest.mark.slow
def test_the_demo_stops_at_ctrl_c_goes_on_at_the_next_start_and_makes_a_release(atlas):
    atlas.variables["DATABASE_URL"] = f"sqlite:///{atlas.home}/real.sqlite3"
    atlas.variables["FIT_DRAWS"] = "100"  # converged releases have tests of their own

    def query(statement):
        with closing(sqlite3.connect(atlas.home / "demo/atlas.sqlite3")) as database:
            return database.execute(statement).fetchall()

    with atlas.serving("--demo") as site:
        for path in (
            "/",
            "/corpora/",
            "/corpora/ravdess/",
            "/releases/latest/",
            "/accounts/login/",
        ):
            assert "are simulated" in page(site, path)
        eventually(lambda: "Extracting features" in page(site))
        assert "The first release is being made" in page(site)
        running = "SELECT name FROM jobs_worker WHERE NOT is_on_call"
        names = eventually(lambda: found if len(found := query(running)) >= 2 else None)
        workers = [name.split(":")[1] for (name,) in names]
    assert site.process.returncode == 0
    assert not any(map(is_running, workers))

    with atlas.serving("--demo") as again:
        assert again.password == site.password
        eventually(lambda: query("SELECT 1 FROM releases_release WHERE number = 1"), seconds=600)
        assert "Release 1" in page(again)
        assert "448 recordings of 16 speakers" in page(again, "/releases/1/")
    assert query("SELECT count(*) FROM releases_modelfit") == [(7 + 1,)]  # and sentences
    assert query("SELECT state FROM intake_submission") == [("published",)] * 4 + [("submitted",)]
    assert [path.name for path in atlas.home.iterdir()] == ["demo"]

    # The synthesiser makes anger louder than neutral, and sadness softer.
    [(summary,)] = query("SELECT summary FROM releases_modelfit WHERE model = 'base'")
    fitted = {row.name: row for row in FitSummary.model_validate_json(summary).parameters}
    assert fitted["b[sadness,RC2]"].high < 0 < fitted["b[anger,RC2]"].low
