"""The models as one would write them in PyMC. Tests and benchmarks hold the kernel to these."""

import numpy as np
import pymc as pm
import pytensor.tensor as pt

from analysis.mapping.design import Design, Level


def plain_model(design: Design) -> pm.Model:
    top, *levels = design.levels
    x, cell = design.predictors, np.repeat(np.arange(design.cells), np.diff(design.cell_starts))
    with pm.Model() as model:
        logits = [pt.zeros(len(x))]
        for emotion in design.emotions:
            logit = x[:, : top.terms] @ pm.Normal(f"b_{emotion}", shape=top.terms)
            for level in levels:
                of_rows = _deviations(level, f"{level.name}_{emotion}")[level.group_of_cell[cell]]
                logit += (of_rows * x[:, : level.terms]).sum(axis=1)
            logits.append(logit)
        pm.Categorical("emotion", logit_p=pt.stack(logits, axis=1), observed=design.outcomes)
    return model


def _deviations(level: Level, name: str) -> pt.TensorVariable:
    """(group, term), not centred."""
    noise = pm.Normal(f"z_{name}", shape=(len(level.groups), level.terms))
    if level.terms == 1:
        return noise * pm.HalfNormal(f"root_{name}", shape=1)
    packed = pm.LKJCholeskyCov(
        f"root_{name}", n=level.terms, eta=1, sd_dist=pm.HalfNormal.dist(), compute_corr=False
    )
    return noise @ pm.expand_packed_triangular(level.terms, packed).T
