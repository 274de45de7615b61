"""All that decides an analysis. The defaults are those of van Rijn and Larrouy-Maestri (2023)."""

from typing import Annotated, Any, Literal, Self

from pydantic import (
    Field,
    PlainSerializer,
    PlainValidator,
    ValidationError,
    WithJsonSchema,
    model_validator,
)

from analysis.emotions import BASIC_EMOTIONS, PIVOT
from analysis.errors import InputError
from analysis.mapping.formulas import FACTORS, Formula, Varying, factor_keys, with_slopes
from analysis.mapping.levels import GROUPINGS
from analysis.mapping.notation import parse
from analysis.selection import Selection
from analysis.values import Value

SVM = "svm"
FOLDS = 4  # of speakers, for the held-out UAR
MOST_CORPUS_FOLDS = 8


def count_folds(unseen: str, corpora: int) -> int:
    """A single corpus cannot be left out, and many are left out several at a time."""
    return FOLDS if unseen == "speaker" else min(corpora, MOST_CORPUS_FOLDS) * (corpora > 1)


class Model(Value):
    name: str = Field(pattern=r"^[a-z][a-z0-9_-]{0,19}$")
    formula: Annotated[
        Formula,
        PlainValidator(lambda given: given if isinstance(given, Formula) else parse(str(given))),
        PlainSerializer(str),
        WithJsonSchema({"type": "string", "description": "In the notation of brms."}),
    ]


def paper_formulas(factors: int = len(FACTORS)) -> dict[str, Formula]:
    slopes, corpus = with_slopes(factor_keys(factors)), Varying("corpus")

    def varying(*levels: str) -> Formula:
        return Formula(slopes, (corpus, *(Varying(level, slopes) for level in levels)))

    return {
        "null": Formula(((),), (corpus,)),
        "base": varying(),
        "country": varying("country"),
        "language": varying("language"),
        "culture": varying("culture"),
        "corpus": Formula(slopes, (Varying("corpus", slopes),)),
        "big": varying("sex", "culture", "speaker"),
    }


def _paper_models(factors: int = len(FACTORS)) -> tuple[Model, ...]:
    return tuple(Model(name=name, formula=f) for name, f in paper_formulas(factors).items())


def _require_paper_shape(formula: Formula, factors: int) -> None:
    """The controls and the paper's quantities are defined for no other."""
    keys, more = factor_keys(factors), "fit_scores fits other formulas."
    for part in formula.parts:
        if part.terms not in {((),), with_slopes(keys)} or part.distances:
            raise ValueError(
                f"In an analysis, a level has an intercept, alone or with all of {keys[0]} to "
                f"{keys[-1]}, and no distances. {more}"
            )
    if strange := [level for level in formula.levels if level not in GROUPINGS]:
        raise ValueError(
            f'The level "{strange[0]}" is not known. Use {", ".join(GROUPINGS)}. {more}'
        )
    if formula.varying_slopes and not formula.has_slopes:
        raise ValueError(f"In an analysis, slopes vary only if there are global ones. {more}")


class Specification(Value):
    """A role that is not given goes to the model that suits it, and is then stored."""

    selection: Selection = Selection()
    pivot: str = PIVOT
    emotions: tuple[str, ...] = Field(BASIC_EMOTIONS, min_length=1, max_length=6)
    normalisation: Literal["none", "corpus", "speaker"] = Field(
        "none", description="Within which the features are centred."
    )
    factors: int = Field(len(FACTORS), ge=3, le=12, description="How many to solve for.")
    models: tuple[Model, ...] = Field(_paper_models(), min_length=1)
    baseline: str | None = Field(None, description="The model with one mapping for everyone.")
    reliability: str | None = Field(None, description="The model of the corpora's slopes and I².")
    generalisability: str | None = Field(None, description="The model of the levels' shares.")
    held_out: tuple[str, ...] = Field(
        (), description="Models, or svm, to test on new speakers and a new corpus."
    )
    controls: bool = Field(True, description="Also fit pools without an effect, and other priors.")
    prior_scale: float = Field(1, ge=0.1, le=10, description="A factor on every prior's scale.")
    seed: int = Field(2023, ge=0, lt=2**31)
    draws: int | None = Field(
        None, ge=10, le=4000, description="Per chain, for a rough fit that need not converge."
    )

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        try:
            return cls.model_validate_json(text)
        except ValidationError as error:
            first = error.errors()[0]
            place = ".".join(map(str, first["loc"])) or "The specification"
            raise InputError(f"{place}: {first['msg'].removeprefix('Value error, ')}") from None

    @model_validator(mode="after")
    def _give_roles(self) -> Self:
        self._default("models", _paper_models(self.factors))
        formulas = self.formulas
        for formula in formulas.values():
            _require_paper_shape(formula, self.factors)
        if len(formulas) < len(self.models) or SVM in formulas:
            raise ValueError(f'Each model needs a name of its own, and "{SVM}" is taken.')
        if len({self.pivot, *self.emotions}) <= len(self.emotions):
            raise ValueError("The pivot and the emotions must all differ.")
        varying = [name for name in formulas if formulas[name].varying_slopes]
        suited = {
            "baseline": [n for n in formulas if formulas[n].has_slopes and n not in varying],
            "reliability": [name for name in varying if "corpus" in formulas[name].varying_slopes],
            "generalisability": sorted(varying, key=lambda n: -len(formulas[n].varying_slopes)),
        }
        for role, names in suited.items():
            self._default(role, next(iter(names), None))
            if getattr(self, role) not in {*names, None}:
                raise ValueError(f"{role} can be {', '.join(names) or 'none of these models'}.")
        self._default("held_out", (self.baseline, SVM) if self.baseline else ())
        if strange := set(self.held_out) - {*formulas, SVM}:
            raise ValueError(f'held_out names "{min(strange)}", which is not among the models.')
        return self

    def _default(self, field: str, value: Any) -> None:
        if field not in self.model_fields_set:
            object.__setattr__(self, field, value)

    @property
    def formulas(self) -> dict[str, Formula]:
        return {model.name: model.formula for model in self.models}

    @property
    def outcomes(self) -> tuple[str, ...]:
        return self.pivot, *self.emotions
