"""The site, the command and Python run the same plan, and must give the same results."""

import importlib
import io
import json
import zipfile
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection

from analysis.models.specification import paper_formulas
from analysis.release import pipeline
from prosody_atlas import InputError, Model, Report, Specification, analyse, read_table
from registry.analyses import refitting
from registry.analyses.models import Release
from registry.analyses.services import current_refit
from registry.jobs import attempts
from registry.jobs.models import Job
from tests.support.analyses import analysed, checked_table, signed_in
from tests.support.corpora import ELIGIBLE, feature_table, table_file
from tests.support.pipeline import published, work
from tests.support.scores import simulated_scores

pytestmark = pytest.mark.slow

CORPUS_MODEL = Model(name="corpus", formula=paper_formulas(3)["corpus"])
SMALL = Specification(factors=3, models=[CORPUS_MODEL], held_out=["svm"], draws=10)
TABLE = feature_table()


def figures(results):
    """The report, without what differs by right: timings, and how the corpora are described."""
    report = Report.of(results).model_dump(mode="json", exclude={"specification", "pool", "audits"})
    for model in report["models"].values():
        del model["seconds"], model["cpu_seconds"]
    return report


def by_command(*arguments):
    call_command("analyse", *arguments, "--json", stdout=(printed := io.StringIO()))
    return json.loads(printed.getvalue())


def test_a_users_analysis_is_the_same_on_the_site_by_the_command_and_in_python(owner, tmp_path):
    draft = checked_table(owner, TABLE)
    draft.facts["laboratory"] = "TU Berlin"
    draft.save()
    analysis = analysed(owner, corpus=[f"Draft-{draft.pk}"], emotions=["anger"])
    download = signed_in(owner).get(f"{analysis.results_url}scores.zip")
    zipfile.ZipFile(io.BytesIO(download.getvalue())).extractall(tmp_path)
    [table], [specification] = map(tmp_path.rglob, ("table.csv", "specification.json"))

    on_site = figures(analysis.release.results())
    assert all(on_site[name] for name in ("models", "findings", "profiles", "recognition"))
    given = Specification.from_json(specification.read_text())
    for corpora in (analysis.release.pool.corpora, read_table(table).corpora):
        assert [corpus.laboratory for corpus in corpora] == ["TU Berlin"]
    assert figures(analyse(given, read_table(table))) == on_site
    printed = by_command(table, "--spec", specification)
    for model in printed["models"].values():
        del model["seconds"], model["cpu_seconds"]
    assert {name: printed[name] for name in on_site} == on_site


def test_the_command_and_python_choose_the_same_models_when_none_are_listed(tmp_path, monkeypatch):
    def stop_at_the_plan(specification, pool):
        raise InputError(" ".join(specification.formulas))

    monkeypatch.setattr(pipeline, "plan", stop_at_the_plan)
    scores = simulated_scores()
    scores.assign(sentence=scores.index % 5).to_csv(table := tmp_path / "t.csv", index=False)
    with pytest.raises(CommandError, match=r"^null .* big sentences$"):
        by_command(table)
    with pytest.raises(InputError, match=r"^null .* big sentences$"):
        analyse(Specification(), read_table(table))
    with pytest.raises(InputError, match=r"^null .* big$"):
        analyse(Specification(models=Specification().models), read_table(table))


def as_b1a21ba_stored_it(job):
    """Return the kind and the arguments that the job had before all parts had one kind."""
    arguments = dict(job.arguments)
    if job.kind == "releases.measure":
        return "releases.atlas", arguments
    part = dict(arguments.pop("part"))
    match part.pop("kind"):
        case "model":
            return "releases.fit", arguments | part
        case "evidence":
            return "releases.study", arguments | {"name": "evidence"}
        case "control":
            return "releases.study", arguments | {"name": f"{part['control']}/{part['model']}"}
        case "fold":
            assert part.pop("unseen") == "speaker"  # 0.1.0 did not store it
            return "releases.fold", arguments | part
    return job.kind, job.arguments  # a kind of part that b1a21ba did not have


def test_a_refit_that_waited_through_the_upgrade_gives_what_python_gives(
    owner, reviewer, monkeypatch
):
    monkeypatch.setattr(refitting, "specify", lambda: SMALL)
    published(owner, reviewer, {"t.csv": table_file(TABLE)}, "first", "table", facts=ELIGIBLE)
    attempts.run((refit := current_refit()).pk)
    planned = list(refit.children.values_list("kind", "arguments"))
    for job in refit.children.all():
        job.kind, job.arguments = as_b1a21ba_stored_it(job)
        job.save()
    earlier_kinds = {"releases.atlas", "releases.fit", "releases.fold", "releases.study"}
    assert set(refit.children.values_list("kind", flat=True)) >= earlier_kinds

    migration = importlib.import_module("registry.analyses.migrations.0007_parts")
    migration.convert_jobs(apps, SimpleNamespace(connection=connection))
    assert list(refit.children.values_list("kind", "arguments")) == planned
    work("fit")
    assert not Job.objects.filter(queue="fit").exclude(state="done").exists()

    on_site = figures(Release.objects.published().get().results())
    assert len(on_site["controls"]) == 3
    table = TABLE.assign(corpus="first", language="en", country="GB")
    assert figures(analyse(SMALL, read_table(table))) == on_site
