"""Time the big model, or all the fits and summaries of a release, from an empty Numba cache.

python -m bench.fit TABLE [--release] [--precise] [--seed N]
"""

import argparse
import os
import resource
import tempfile
import time
from pathlib import Path


def main(table: Path, release: bool, precise: bool, seed: int, scratch: Path) -> None:
    began = time.perf_counter()
    os.environ["NUMBA_CACHE_DIR"] = str(scratch)  # before Numba is imported
    import pandas as pd

    from analysis.emotions import in_order
    from analysis.mapping import convergence, explorer, held_out, netcdf
    from analysis.mapping.design import arrange
    from analysis.mapping.fit import fit
    from analysis.mapping.models import BASE, FOLDS, MODELS
    from analysis.mapping.predictive import predict
    from analysis.mapping.summary import findings, summarise

    scores = pd.read_csv(table)
    rule = convergence.PRECISE if precise else convergence.CONVERGED
    for name in reversed(MODELS) if release else ["big"]:
        stages: dict[str, float] = {}

        def note(_: float, stage: str, stages: dict[str, float] = stages) -> None:
            stages.setdefault(stage, time.perf_counter() - began)

        fitted = fit(arrange(scores, MODELS[name]), seed, note, rule)
        smallest = min(check.ess_bulk for check in fitted.checks)
        print(
            f"{name}: converged {fitted.converged} at {time.perf_counter() - began:.0f} s, "
            f"{fitted.posterior.draws} draws, {fitted.divergences} divergent, "
            f"{fitted.gradient_evaluations:,} gradients, {fitted.cpu_seconds:.0f} CPU s, "
            f"smallest bulk ESS {smallest:.0f} ({smallest / fitted.cpu_seconds:.2f} per CPU s)"
        )
        print("  " + ", ".join(f"{stage} from {at:.0f} s" for stage, at in stages.items()))
        print(*(f"  {check}" for check in fitted.checks if name == "big"), sep="\n", flush=True)
        if release:
            summarise(fitted, predictions := predict(fitted.posterior))
            findings(fitted.posterior, predictions)
            explorer.write_sample(scratch / "sample.npz", fitted.posterior, seed)
            netcdf.write(scratch / "posterior.nc", fitted.posterior)
        del fitted
    for number in range(FOLDS * release):  # a score table has no features to factorise again
        is_test = held_out.assign_folds(scores, seed) == number
        fold = held_out.Fold(scores[~is_test], scores[is_test], in_order(scores.emotion))
        held_out.classify(fit(arrange(fold.training, BASE), seed).posterior, fold.test, seed)
        held_out.support_vectors(fold)
        print(f"fold {number + 1}: at {time.perf_counter() - began:.0f} s")
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    print(f"In all {time.perf_counter() - began:.0f} s and {memory:.1f} GB.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("--release", action="store_true")
    parser.add_argument("--precise", action="store_true", help="hold scales to the tight rule too")
    parser.add_argument("--seed", type=int, default=2023)
    with tempfile.TemporaryDirectory() as folder:
        main(**vars(parser.parse_args()), scratch=Path(folder))
