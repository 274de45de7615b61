"""Does the big model converge, untuned, on awkward parts of the real score table?

python -m bench.awkward TABLE
"""

import sys

import pandas as pd

from analysis.mapping.design import arrange
from analysis.mapping.fit import fit
from analysis.mapping.models import BIG

if __name__ == "__main__":
    scores = pd.read_csv(sys.argv[1])
    three = scores[scores.corpus.isin(["emodb", "emovo", "ravdess"])]
    pools = {
        "one corpus of two women": scores[scores.corpus == "tess"],
        "one sex": three[three.sex == "male"],
        "one speaker per corpus": scores[
            scores.speaker == scores.groupby("corpus").speaker.transform("first")
        ],
        "a corpus without neutral": three[(three.corpus != "emovo") | (three.emotion != "neutral")],
        "an emotion that no corpus has": three[three.emotion != "disgust"],
    }
    for name, pool in pools.items():
        fitted = fit(arrange(pool, BIG), 2023)
        print(
            f"{name}: {len(pool):,} rows, converged {fitted.converged} in {fitted.seconds:.0f} s, "
            f"{fitted.posterior.draws} draws, {fitted.divergences} divergent",
            flush=True,
        )
