"""Time per gradient and memory of the big model, with each speaker copied up to ten times.

python -m bench.scaling [TABLE]
"""

import multiprocessing
import resource
import sys
import time

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from analysis.mapping.design import arrange
from analysis.mapping.sampling.chains import Leg
from analysis.mapping.sampling.fit import Sampler
from bench.tables import BIG, read


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3


@threadpool_limits.wrap(limits=1)
def measure(table: str | None, copies: int) -> None:
    scores, at_start = read(table), peak_megabytes()
    grown = pd.concat(scores.assign(speaker=scores.speaker + f"-{n}") for n in range(copies))
    design = arrange(grown, BIG)
    chains = Sampler(design, 0).start(1, 22)
    chains.run(Leg(2, 2, max_depth=1), np.random.default_rng(0), lambda _: None)  # loads the kernel
    chains.gradients[:] = 0
    began = time.process_time()
    chains.run(Leg(10, 20, max_depth=4), np.random.default_rng(0), lambda _: None)
    each = (time.process_time() - began) / chains.gradients.sum()
    print(
        f"{len(grown):,} rows, {len(design.levels[-1].groups):,} speakers: "
        f"{each * 1e3:.1f} ms per gradient, {peak_megabytes() - at_start:,.0f} MB above the start"
    )


if __name__ == "__main__":
    for times in (1, 3, 10):  # each in a new process, for a peak of its own
        child = multiprocessing.get_context("spawn").Process(
            target=measure, args=(next(iter(sys.argv[1:]), None), times)
        )
        child.start()
        child.join()
