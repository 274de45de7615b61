from typing import Any

from django.db import migrations

OPEN = ["queued", "running", "split"]


def move_in(apps: Any, schema_editor: Any) -> None:
    """The baselines' batches keep their files. A publication under way extracts its own anew."""
    descriptors, batches, entries, jobs = (
        apps.get_model(name).objects.using(schema_editor.connection.alias)
        for name in ("benchmarks.Descriptors", "features.Batch", "features.Entry", "jobs.Job")
    )
    for old in descriptors.iterator():
        batch = batches.create(
            feature_set=old.feature_set, extractor=old.extractor, file=old.file.name
        )
        entries.bulk_create(entries.model(batch=batch, checksum=one) for one in old.checksums)
    for part in jobs.filter(kind="benchmarks.extract", state__in=OPEN):
        name = part.arguments["module"].removeprefix("analysis.features.")
        jobs.filter(pk=part.pk).update(arguments={"name": name, "copies": part.arguments["copies"]})
    for job in jobs.filter(kind="intake.publish", state__in=OPEN):
        jobs.filter(parent=job).delete()
        jobs.filter(pk=job.pk).update(state="queued", stage=0, progress=0, sent_at=None)


class Migration(migrations.Migration):
    dependencies = [("features", "0001_initial"), ("benchmarks", "0002_run_left_out")]
    operations = [migrations.RunPython(move_in)]
