"""Make a data folder ready for use: tables, listings and the first admin."""

import secrets

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from registry import home
from registry.catalog.shipped import load_listings
from registry.celery import app
from registry.jobs.kinds import QUEUES


def prepare() -> User:
    """Returns the first admin, as whom commands act."""
    with home.setup_lock():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, interactive=False)
        load_listings()
        _create_queue()
        admins = User.objects.filter(is_superuser=True, is_active=True)
        return admins.order_by("pk").first() or _create_admin()


def _create_queue() -> None:
    """On SQLite, two workers that start together would both try to create its tables."""
    path = settings.ATLAS_HOME / "queue.sqlite3"
    if settings.CELERY_BROKER_URL.endswith(str(path)) and not path.exists():
        with app.connection() as broker:
            for queue in QUEUES:
                broker.default_channel.queue_declare(queue)


def _create_admin() -> User:
    password = secrets.token_urlsafe(12)
    home.write_secret(settings.ATLAS_HOME / "admin-password", password)
    taken = User.objects.filter(username__iexact="admin").exists()
    return User.objects.create_superuser("admin" + f"-{secrets.token_hex(2)}" * taken, "", password)


def generated_password(admin: User) -> str | None:
    """For as long as the admin has not chosen another."""
    path = settings.ATLAS_HOME / "admin-password"
    return path.read_text() if path.exists() and admin.check_password(path.read_text()) else None
