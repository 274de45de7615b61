"""Celery carries job ids to workers, and nothing else: the database holds all state."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "registry.settings")

app = Celery("prosody_atlas", include=["registry.jobs.worker"])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.conf.update(
    broker_connection_max_retries=None,
    broker_connection_retry_on_startup=True,
    task_ignore_result=True,
    task_publish_retry=False,  # the sweep sends again
    worker_enable_remote_control=False,
)
