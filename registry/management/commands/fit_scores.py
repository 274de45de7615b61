import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from analysis.mapping.design import arrange
from analysis.mapping.models import MODELS
from registry.intake.reading.score_tables import read_scores
from registry.jobs.waiting import progress_bar
from registry.management.base import AtlasCommand, writing


class Command(AtlasCommand):
    help = "Fit one model to a table of factor scores, with no database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "table", type=Path, help="corpus, speaker, sex, language, country, emotion, RC1 to RC7"
        )
        parser.add_argument("--model", choices=MODELS, required=True)
        parser.add_argument("--out", type=Path, required=True, help="the JSON file to write")
        parser.add_argument("--seed", type=int, default=settings.FIT_SEED)

    def handle(self, table: Path, model: str, out: Path, seed: int, **_: Any) -> None:
        design = arrange(read_scores(table), MODELS[model])
        # PyMC takes seconds to import, which a bad table need not wait for.
        from analysis.mapping.fit import fit
        from analysis.mapping.predictive import predict
        from analysis.mapping.summary import summarise

        with writing(out) as file, progress_bar(f"The {model} model") as bar:

            def report(share: float, activity: str) -> None:
                bar.set_postfix_str(activity, refresh=False)
                bar.update(share - bar.n)

            fitted = fit(design, abs(seed), report)
            summary = summarise(fitted, predict(fitted.posterior))
            json.dump(summary, file, indent=1)
        if not fitted.converged:
            raise CommandError(f"The fit in {out} did not converge: {'; '.join(fitted.faults)}.")
        self.stdout.write(
            f"Converged in {fitted.seconds:.0f} s. WAIC {summary['waic']:,.1f}, "
            f"in-sample UAR {summary['uar']:.1%}. The rest is in {out}."
        )
