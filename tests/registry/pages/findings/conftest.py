import pandas as pd
import pytest
from django.contrib.auth.models import User
from django.core.cache import cache
from django.core.management import call_command
from django.test import override_settings

from registry.jobs.models import Job
from registry.releases.models import Release
from tests.support.corpora import ELIGIBLE, table_file
from tests.support.pipeline import published, work

EMOTIONS = ["neutral", "anger", "sadness"]


@pytest.fixture(scope="package")
def built(shared, django_db_setup, django_db_blocker, tmp_path_factory):
    """One real release for all these tests: EMO-DB is open, and nEMO and EMOVO are closed."""
    with override_settings(MEDIA_ROOT=tmp_path_factory.mktemp("files")):
        with django_db_blocker.unblock():
            owner, reviewer = (
                User.objects.create_user("owner"),
                User.objects.create_superuser("admin", "admin@example.org"),
            )
            for slug in ("emodb", "nemo", "emovo"):
                table = pd.read_csv(shared / f"features/{slug}.csv", dtype={"speaker": str})
                table, access = table[table.emotion.isin(EMOTIONS)], "open"
                if slug != "emodb":
                    table, access = table.sample(120, random_state=0), "never"
                    table = table.assign(
                        file="secret" + table.file, speaker="secret" + table.speaker
                    )
                facts = ELIGIBLE | {"name": slug.upper(), "languages": [], "countries": []}
                files = {"t.csv": table_file(table)}
                published(owner, reviewer, files, slug, "table", facts=facts, table_access=access)
            work("fit")
            assert Release.objects.published(), Job.objects.exclude(error="").last().error
        yield
        with django_db_blocker.unblock():
            call_command("flush", interactive=False)


@pytest.fixture
def release(built, db):
    """What a test changes is rolled back."""
    cache.clear()
    return Release.objects.published().get()


@pytest.fixture
def admin(release):
    return User.objects.get(username="admin")
