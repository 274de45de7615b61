import json
from importlib import import_module
from pathlib import Path

import pytest
from django.apps import apps
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from analysis.base.visibility import Clearance
from analysis.baselines.results import EncoderDetails
from registry.benchmarks.methods import NO_ENCODER
from registry.benchmarks.models import Pooled, Run, measured_by
from tests.support.migrations import migrate

# One value of each shape that 0.1.0, b1a21ba and the release after it stored, with its model and
# column. They are results of every method on small simulated corpora.
STORED = Path(__file__).parents[2] / "data/simulated_baselines.jsonl"


def stored_values():
    for line in STORED.read_text().splitlines():
        model, column, value = json.loads(line)
        field = apps.get_model("benchmarks", model)._meta.get_field(column)
        yield field, value, field.from_db_value(json.dumps(value), None, connection)


def test_what_earlier_releases_stored_opens_and_is_written_back_unchanged():
    opened = list(stored_values())
    assert len(opened) == 25
    for field, value, typed in opened:
        written = field.get_prep_value(typed)
        assert json.dumps(written, sort_keys=True) == json.dumps(value, sort_keys=True)


def test_every_stored_field_is_shown_where_an_owner_shows_figures_of_few_speakers():
    clearance = Clearance(reads_rows=False, fewest=0)
    for _, _, typed in stored_values():
        if isinstance(typed, dict):
            typed = [test for tests in typed.values() for test in tests]
        for figures in typed if isinstance(typed, list) else [typed]:
            assert figures.visible(clearance) == figures


@pytest.mark.slow
def test_an_upgrade_stores_no_details_as_null_and_marks_the_runs_to_try_again(corpus, monkeypatch):
    plain = MigrationLoader(connection).project_state().apps
    lacking = "It leaves out 30 of 36 recordings, whose features could not be extracted."
    runs = plain.get_model("benchmarks", "Run").objects
    runs.update(details={}, reason="It needs audio.")
    runs.filter(method="whisper").update(reason=NO_ENCODER)
    runs.filter(method="catching-feels").update(reason=lacking)
    result = next(value for field, value, _ in stored_values() if field.name == "results")
    runs.filter(method="emotion-probe").update(reason=lacking, results=result)
    plain.get_model("benchmarks", "Pooled").objects.create(method="whisper", details={})
    migration = import_module("registry.benchmarks.migrations.0008_absent_details")
    monkeypatch.delitem(migration.OPTIONAL, "Recogniser")  # a later migration drops that table

    migrate("benchmarks", "0008_absent_details")
    assert [row.details for row in (*Run.objects.all(), Pooled.objects.get())] == [None] * 7
    marked = Run.objects.filter(lacked_features=True)
    assert {run.method for run in marked} == {"whisper", "catching-feels"}


@pytest.mark.slow
def test_only_results_of_the_encoder_that_is_set_now_count(corpus, settings):
    results = next(typed for field, _, typed in stored_values() if field.name == "results")
    details = EncoderDetails(encoder="lab/first")
    Run.objects.filter(method="whisper").update(results=results, details=details)
    for settings.ENCODER, expected in [("lab/first", [corpus]), ("lab/second", []), ("", [])]:
        assert list(measured_by("whisper")) == expected
