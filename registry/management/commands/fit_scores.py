from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from analysis.mapping.design import arrange
from analysis.mapping.formulas import Formula
from analysis.mapping.report import ModelReport
from analysis.mapping.specification import PAPER_FORMULAS
from analysis.reading.score_tables import read_scores
from registry.core.limits import reading_limits
from registry.management.base import AtlasCommand, showing_progress, writing


class Command(AtlasCommand):
    help = "Fit one model to a table of factor scores, with no database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "table", type=Path, help="corpus, speaker, sex, language, country, emotion, RC1 to RC7"
        )
        which = parser.add_mutually_exclusive_group(required=True)
        which.add_argument("--model", choices=PAPER_FORMULAS, help="one of the paper’s")
        which.add_argument("--formula", help="in the notation of brms")
        parser.add_argument("--out", type=Path, required=True, help="the JSON file to write")
        parser.add_argument("--seed", type=int, default=settings.FIT_SEED)

    def handle(self, table: Path, out: Path, seed: int, **options: Any) -> None:
        name = options["model"] or "formula"
        formula = Formula.parse(PAPER_FORMULAS.get(name) or options["formula"])
        design = arrange(scores := read_scores(table, reading_limits()), formula)
        # PyMC takes seconds to import, which a bad table need not wait for.
        from analysis.mapping.quantities.predictive import predict
        from analysis.mapping.quantities.summary import summarise
        from analysis.mapping.sampling.fit import fit

        with writing(out) as file, showing_progress("Fitting") as progress:
            fitted = fit(design, abs(seed), progress)
            summary = summarise(name, fitted, predict(fitted.posterior), scores)
            file.write(ModelReport.of(summary, name).model_dump_json(indent=1))
        if not fitted.converged:
            raise CommandError(f"The fit in {out} did not converge: {'; '.join(fitted.faults)}.")
        self.stdout.write(
            f"Converged in {fitted.seconds:.0f} s. WAIC {summary.waic:,.1f}, "
            f"in-sample UAR {summary.uar:.1%}. The rest is in {out}."
        )
