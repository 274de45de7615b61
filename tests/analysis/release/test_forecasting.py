import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from analysis.base.errors import InputError, UnfittableError
from analysis.corpus.collection import CorpusCollection, CorpusVersion
from analysis.corpus.emotions import MODELLED_EMOTIONS
from analysis.models.notation import parse
from analysis.models.sampling.layout import dimension, lay_out
from analysis.models.specification import Model, Specification
from analysis.release.designs import design_without_scores
from analysis.release.forecasting import WorkLimits, forecast, size_of
from analysis.release.gathering import gather

DEFAULT = WorkLimits(minutes=30, bytes=8 * 10**9)
SLOPES = " + ".join(f"RC{number}" for number in range(1, 13))
ROWS = 1778


def planned(*levels):
    """Return an analysis with twelve slopes by these levels, and a pool of simulated labels."""
    random = np.random.default_rng(0)
    labels = {"speaker": 43, "sentence": 10, **dict.fromkeys("abcde", 28)}
    rows = pd.DataFrame(
        {name: random.integers(count, size=ROWS) for name, count in labels.items()}
    ).map("g{}".format)
    rows = rows.assign(
        corpus="one",
        sex="female",
        language="en",
        country="GB",
        emotion=random.choice(MODELLED_EMOTIONS, ROWS),
        duration=random.uniform(1, 4, ROWS),
        flags="",
        position=rows.index,
    )
    formula = f"emotion ~ {SLOPES}" + "".join(f" + ({SLOPES} | {level})" for level in levels)
    specification = Specification(factors=12, models=[Model(name="own", formula=parse(formula))])
    corpus = CorpusVersion(slug="one", name="One", simulated=True)
    return specification, gather(specification, CorpusCollection([corpus], rows, rows[[]]))


def design(specification, pool):
    return design_without_scores(specification, pool.rows, specification.formulas["own"])


def test_the_forecast_grows_with_the_groups_and_counts_the_samplers_coefficients():
    few = planned("speaker")
    many = planned("speaker/sentence")
    assert forecast(*many, DEFAULT) > 2 * forecast(*few, DEFAULT)
    assert size_of(design(*many)).coefficients == pytest.approx(
        dimension(lay_out(design(*many))), rel=0.05
    )


def test_twelve_slopes_for_nearly_every_recording_are_refused():
    with pytest.raises(InputError, match="past the limit of 30 minutes of work"):
        forecast(*planned("speaker/sentence/duration"), DEFAULT)
    with pytest.raises(InputError, match="past the limit of 8 GB of memory"):
        forecast(*planned("speaker/sentence/duration"), WorkLimits(10**4, DEFAULT.bytes))


def test_it_refuses_the_crossed_levels_that_the_sampler_refuses():
    crossed = planned("speaker", *"abcde")
    with pytest.raises(UnfittableError, match="cross in too many ways"):
        lay_out(design(*crossed))
    with pytest.raises(InputError, match=r"The own model: .* cross in too many ways"):
        forecast(*crossed, DEFAULT)


def test_the_extraction_of_features_counts():
    with pytest.raises(InputError, match="limit of 30 minutes"):
        forecast(*planned(), DEFAULT, other_seconds=1800)


@pytest.mark.slow
def test_the_site_and_its_forecast_load_no_sampler():
    script = (
        "import sys, django; django.setup();"
        "import registry.urls, analysis.release.forecasting;"
        "print(sorted({'pymc', 'nutpie', 'numba', 'arviz'} & set(sys.modules)))"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    assert done.stdout == "[]\n"
