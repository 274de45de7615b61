import json

import pytest

from analysis.errors import InputError
from analysis.mapping.formulas import SLOPES, Formula
from analysis.mapping.specification import Specification
from tests.support.scores import MODELS, PAPER


@pytest.mark.parametrize("formula", MODELS.values(), ids=MODELS)
def test_a_formula_reads_back_as_it_is_written(formula):
    assert Formula.parse(str(formula)) == formula


def test_spacing_order_and_an_implied_intercept_do_not_matter():
    backwards = "+".join(reversed(SLOPES.split(" + ")))
    assert Formula.parse(f"emotion~({backwards}|corpus)+{backwards}") == MODELS["corpus"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("RC1 ~ 1", "begins with"),
        ("emotion ~ RC1", "lacks RC2"),
        ("emotion ~ 1 + (1 | age)", '"age" is not known'),
        ("emotion ~ (1 | sex) + (1 | sex)", "stands twice"),
        (f"emotion ~ 1 + ({SLOPES} | sex)", "only if there are global ones"),
        (f"emotion ~ 0 + {SLOPES}", '"0" cannot be fitted'),
        (f"emotion ~ {SLOPES} + (0 + {SLOPES} | sex)", '"0" cannot be fitted'),
        (f"emotion ~ {SLOPES} + (1 + {SLOPES} || sex)", "cannot be fitted"),
        (f"emotion ~ {SLOPES} + (1 | corpus/speaker)", "is not known"),
        (f"emotion ~ {SLOPES} + RC1:RC2", "cannot be fitted"),
    ],
)
def test_a_formula_of_another_shape_is_refused_and_not_fitted_as_something_else(text, cause):
    with pytest.raises(InputError, match=cause):
        Formula.parse(text)


def test_a_specification_is_stored_with_its_roles():
    stored = json.loads(PAPER.model_dump_json())
    roles = [stored[role] for role in ("baseline", "reliability", "generalisability", "held_out")]
    assert roles == ["base", "corpus", "big", ["base", "svm"]]
    assert Specification.from_json(json.dumps(stored)).model_dump(mode="json") == stored


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{", "Invalid JSON"),
        ('{"sed": 1}', "sed: Extra inputs"),
        ('{"pivot": "anger"}', "must all differ"),
        ('{"baseline": "big"}', "baseline can be base"),
        ('{"held_out": ["huge"]}', '"huge", which is not among'),
        ('{"models": [{"name": "a", "formula": "emotion ~ (1 | age)"}]}', "is not known"),
    ],
)
def test_a_faulty_specification_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        Specification.from_json(text)
