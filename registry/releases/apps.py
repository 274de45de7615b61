from typing import Any

from django.apps import AppConfig

from registry.catalog.signals import pool_changed
from registry.jobs.kinds import KINDS, Kind

REFIT = "releases.refit"


class ReleasesConfig(AppConfig):
    name = "registry.releases"

    def ready(self) -> None:
        jobs = f"{self.name}.refitting"
        KINDS[REFIT] = Kind(
            "Refitting",
            "fit",
            (f"{jobs}.plan", f"{jobs}.publish"),
            f"{jobs}.failed",
            one_at_a_time=True,
        )
        KINDS["releases.fit"] = Kind("Fitting", "fit", (f"{jobs}.fit_model",))
        pool_changed.connect(_refit)


def _refit(**_: Any) -> None:
    from registry.jobs.services import enqueue  # models cannot be imported before `ready`

    enqueue(REFIT)
