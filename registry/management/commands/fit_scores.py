from argparse import ArgumentParser
from pathlib import Path
from typing import Any

import pandas as pd
from django.conf import settings
from django.core.management import CommandError

from analysis.base.progress_bar import showing_progress
from analysis.base.wording import listed
from analysis.findings.emotions.trusted import read_trusted_columns
from analysis.models.fitting import fit_formula
from analysis.models.formula_report import FormulaReport, describe_fit
from analysis.models.formulas import Formula
from analysis.models.notation import parse
from analysis.models.outcomes import values_of_outcome, with_pivot_first
from analysis.models.specification import paper_formulas
from analysis.models.tables import read_scores
from analysis.reading.tables.distances import read_square
from registry.core.limits import reading_limits
from registry.management import fit_text
from registry.management.base import AtlasCommand, require_writable, writing


class Command(AtlasCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("table", type=Path, help="with the columns that the model names")
        which = parser.add_mutually_exclusive_group(required=True)
        which.add_argument("--model", choices=paper_formulas(), help="one of the paper’s")
        which.add_argument("--formula", help="in the notation of brms")
        parser.add_argument(
            "--distances",
            action="append",
            default=[],
            metavar="[NAME=]FILE",
            help="a table for gr(level, cov = NAME)",
        )
        parser.add_argument(
            "--pivot", help="the emotion to set the others against; by default, neutral"
        )
        parser.add_argument(
            "--only-rated",
            action="store_true",
            help="leave out the rows that lack a norm which the formula names, such as heard",
        )
        parser.add_argument("--out", type=Path, required=True, help="the JSON file to write")
        parser.add_argument("--draws", type=Path, help="a NetCDF file for the draws of all levels")
        parser.add_argument("--seed", type=int, default=settings.FIT_SEED)

    def handle(self, table: Path, out: Path, draws: Path | None, seed: int, **options: Any) -> None:
        name = options["model"] or "formula"
        limits = reading_limits()
        formula = paper_formulas().get(name) or parse(options["formula"])
        distances = _distances(formula, options["distances"])
        paths = [path.resolve() for path in (table, out, draws) if path]
        if len(set(paths)) < len(paths):
            raise CommandError("The table, --out and --draws must be different files.")
        require_writable(draws or out)
        if options["model"]:
            scores = read_scores(table, limits)
        else:
            scores = read_trusted_columns(table, formula, limits, only_rated=options["only_rated"])
            for caution in scores.attrs["cautions"]:
                self.stdout.write(caution)
        scores = with_pivot_first(scores, formula, options["pivot"])
        outcomes = values_of_outcome(scores, formula, options["pivot"])
        with writing(out) as file, showing_progress("Fitting") as progress:
            fitted = fit_formula(
                scores,
                formula,
                outcomes=outcomes,
                seed=seed,
                distances=distances,
                progress=progress,
            )
            report = describe_fit(name, fitted, formula, scores, scores.attrs.get("units", {}))
            file.write(report.model_dump_json(indent=1))
        if draws:
            from analysis.models import netcdf  # its library is slow to load

            netcdf.write(draws, fitted.posterior)
        self.stdout.write("\n".join(fit_text.what_was_fitted(report)))
        if not fitted.converged:
            raise CommandError(f"The fit in {out} did not converge: {'; '.join(fitted.faults)}.")
        for line in [*fit_text.differences(report), *fit_text.spreads(report)]:
            self.stdout.write(line)
        ending = f"The fit converged in {fitted.seconds:.0f} s."
        if isinstance(report, FormulaReport):
            ending += (
                f" Its WAIC, an estimate of the error of prediction, is {report.waic:,.1f}. Its "
                "mean recall on the rows that it was fitted to (in-sample UAR) is "
                f"{report.uar:.1%}."
            )
        self.stdout.write(f"{ending} The full result is in {out}.")


def _distances(formula: Formula, arguments: list[str]) -> dict[str, pd.DataFrame]:
    """Read the tables of distances, by level. If the formula names only one, NAME= is optional."""
    names = {part.distances for part in formula.varying} - {""}
    paths = {}
    for argument in arguments:
        name, _, path = argument.partition("=")
        if name not in names and len(names) == 1:
            name = min(names)
            path = argument
        if name not in names or name in paths:
            wanted = (
                f"It takes {listed([f'{n}=FILE' for n in sorted(names)])}, once." if names else ""
            )
            raise CommandError(
                f"--distances {argument}: "
                f"{wanted or 'No level asks for it, as in (1 | gr(language, cov = D)).'}"
            )
        paths[name] = Path(path)
    if lacking := sorted(names - set(paths)):
        raise CommandError(f"The formula needs --distances {lacking[0]}=FILE.")
    return {
        part.level: read_square(file.name, file.read_bytes(), part.level, reading_limits())
        for part in formula.varying
        if (file := paths.get(part.distances))
    }
