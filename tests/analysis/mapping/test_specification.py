import json

import pytest

from analysis.errors import InputError
from analysis.mapping.formulas import SLOPES
from analysis.mapping.specification import Specification
from tests.support.scores import PAPER


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("emotion ~ RC1", "all of RC1 to RC7"),
        ("emotion ~ 1 + (1 | age)", '"age" is not known'),
        (f"emotion ~ 1 + ({SLOPES} | sex)", "only if there are global ones"),
        (f"emotion ~ 0 + {SLOPES}", "has an intercept"),
        (f"emotion ~ {SLOPES} + (0 + {SLOPES} | sex)", "has an intercept"),
        (f"emotion ~ {SLOPES} + (1 | corpus/speaker)", "is not known"),
        (f"emotion ~ {SLOPES} + (1 | gr(language, cov = D))", "no distances"),
        (f"emotion ~ {SLOPES} + RC1:RC2", "fit_scores fits other formulas"),
    ],
)
def test_an_analysis_refuses_a_formula_for_which_it_has_no_quantities(text, cause):
    with pytest.raises(InputError, match=cause):
        Specification.from_json(json.dumps({"models": [{"name": "a", "formula": text}]}))


def test_the_papers_models_follow_the_number_of_factors():
    assert str(Specification(factors=3).formulas["corpus"]).endswith("RC2 + RC3 | corpus)")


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
