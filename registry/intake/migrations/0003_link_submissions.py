from typing import Any

from django.db import migrations

OPENNESS = ["never", "request", "open"]


def link_submissions(apps: Any, schema_editor: Any) -> None:
    """To their corpus, unless they were begun before it had the address."""
    database = schema_editor.connection.alias
    corpora, submissions, events = (
        apps.get_model(name).objects.using(database)
        for name in ("catalog.Corpus", "intake.Submission", "intake.Event")
    )
    for submission in list(submissions.defer("report")):
        if not (corpus := corpora.filter(slug=submission.slug).exclude(current=None).first()):
            continue
        begun = submission.events.filter(action="started").values_list("at", flat=True).first()
        earlier = corpus.versions.filter(published_at__lte=begun or submission.changed_at)
        published = submissions.filter(owner=submission.owner_id, version__corpus=corpus)
        is_first_attempt = submission.state == "rejected" and published.exists()
        if not (submission.version_id or earlier.exists() or is_first_attempt):
            continue
        withdrawals = events.filter(slug=corpus.slug, action="withdrawn")
        changes = events.filter(slug=corpus.slug, action="access_changed")
        chosen_at = submission.submitted_at or submission.changed_at
        values = {"corpus": corpus, "clips_closed": withdrawals.filter(at__gt=chosen_at).exists()}
        if not submission.version_id and changes.filter(at__gt=chosen_at).exists():
            for name in ("audio_access", "table_access"):  # what was closed since stays closed
                levels = getattr(submission, name), getattr(corpus, name)
                values[name] = min(levels, key=OPENNESS.index)
        submissions.filter(pk=submission.pk).update(**values)


class Migration(migrations.Migration):
    dependencies = [("intake", "0002_corpus_and_deleted_accounts")]
    operations = [migrations.RunPython(link_submissions)]
