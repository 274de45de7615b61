import pytest
from django.contrib.auth.models import User
from django.core.cache import cache
from django.core.management import call_command
from django.test import override_settings

from registry.analyses.guarded import from_rows
from registry.analyses.models import Release
from tests.support import released
from tests.support.studies import plain_task  # noqa: F401 (a fixture)


@pytest.fixture(autouse=True)
def _no_figures_of_other_tests():
    """Forget the figures that the site keeps, since some tests break the rules that withhold."""
    from_rows._shown_figures.cache_clear()


@pytest.fixture(scope="session")
def built(django_db_setup, django_db_blocker, tmp_path_factory):
    """Make the shared release once, and return its folder and rows. The database is left empty."""
    folder = tmp_path_factory.mktemp("files")
    with override_settings(MEDIA_ROOT=folder), django_db_blocker.unblock():
        try:
            released.make_release()
            return folder, released.all_rows()
        finally:
            call_command("flush", interactive=False)


@pytest.fixture
def release(built, db, settings):
    """Fill the database with the shared release and its corpora. All changes are rolled back."""
    settings.MEDIA_ROOT, rows = built
    released.insert_rows(rows)
    cache.clear()
    return Release.objects.published().get()


@pytest.fixture
def admin(release):
    return User.objects.get(username="admin")
