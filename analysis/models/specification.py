"""All that decides an analysis. The defaults are those of van Rijn and Larrouy-Maestri (2023)."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Annotated, Any, ClassVar, Literal, Self

import pandas as pd
from pydantic import (
    Field,
    NonNegativeFloat,
    PlainSerializer,
    PlainValidator,
    ValidationError,
    WithJsonSchema,
    model_validator,
)

from analysis.base.errors import InputError
from analysis.base.values import Table, Value
from analysis.corpus.emotions import BASIC_EMOTIONS, PIVOT
from analysis.corpus.selection import Selection
from analysis.factors.keys import FACTORS, factor_keys, factors_among
from analysis.models.formulas import EMOTION, MOST_EMOTIONS, Formula, Varying, with_slopes
from analysis.models.levels import GROUPINGS
from analysis.stats import trees

SVM = "svm"
FOLDS = 4  # of speakers, for the held-out UAR
MOST_CORPUS_FOLDS = 8
FEWEST_FACTORS = 3
MOST_FACTORS = 12
MOST_MODELS = 16


def count_folds(unseen: str, corpora: int) -> int:
    """Return the number of folds. One corpus cannot be held out, and many go several at a time."""
    if unseen == "speaker":
        return FOLDS
    return min(corpora, MOST_CORPUS_FOLDS) if corpora > 1 else 0


@contextmanager
def explained() -> Iterator[None]:
    """Turn pydantic's first complaint within the block into an `InputError`."""
    try:
        yield
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"])) or "The specification"
        raise InputError(f"{place}: {first['msg'].removeprefix('Value error, ')}") from None


def _as_formula(given: object) -> Formula:
    if isinstance(given, Formula):
        return given
    from analysis.models.notation import parse  # its library loads half of SciPy

    return parse(str(given))


class Model(Value):
    """One model that an analysis fits: its name, and its formula in the notation of brms."""

    NAME: ClassVar = r"^[a-z][a-z0-9_-]{0,19}$"

    name: str = Field(pattern=NAME)
    formula: Annotated[
        Formula,
        PlainValidator(_as_formula),
        PlainSerializer(str),
        WithJsonSchema({"type": "string", "description": "In the notation of brms."}),
    ]


def paper_formulas(factors: int = len(FACTORS)) -> dict[str, Formula]:
    """Return the paper's seven models by name, for this many factors."""
    slopes = with_slopes(factor_keys(factors))
    corpus = Varying("corpus")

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


class FixedFactors(Value):
    """A full copy of another analysis's factors, so that a specification is self-contained."""

    source: str
    names: list[str]
    features: Table = Field(description="Each one’s mean, scale, lowest and highest value.")
    weights: Table

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        features = self.features.frame
        weights = self.weights.frame
        shapes = [*features, *weights], list(features.index)
        wanted = ["mean", "scale", "lowest", "highest", *factor_keys(len(self.names))]
        if shapes != (wanted, list(weights.index)) or not (features["scale"] > 0).all():
            raise ValueError("These factors are not whole. Take them from a specification.")
        return self


class Distances(Value):
    source: str = ""
    pairs: list[tuple[str, str, NonNegativeFloat]]


class Specification(Value):
    """All that decides an analysis. A role that is not given goes to the model that suits it."""

    selection: Selection = Selection()
    pivot: str = PIVOT
    emotions: tuple[str, ...] = Field(BASIC_EMOTIONS, min_length=1, max_length=MOST_EMOTIONS - 1)
    normalisation: Literal["none", "corpus", "speaker"] = Field(
        "none", description="Within which the features are centred."
    )
    factors: int = Field(len(FACTORS), ge=1, le=MOST_FACTORS, description="How many there are.")
    fixed_factors: FixedFactors | None = Field(None, description="In place of solving for them.")
    features: tuple[str, ...] = Field(
        (), max_length=MOST_FACTORS, description="These, standardised, in place of factors."
    )
    models: tuple[Model, ...] = Field(_paper_models(), min_length=1, max_length=MOST_MODELS)
    distances: dict[str, Distances] = Field(
        default_factory=dict, description="By the names that gr(level, cov = name) gives."
    )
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
        with explained():
            return cls.model_validate_json(text)

    @model_validator(mode="after")
    def _count_predictors(self) -> Self:
        given = self.fixed_factors.names if self.fixed_factors else self.features
        if self.fixed_factors and self.features:
            raise ValueError("Give fixed factors or features, and not both.")
        self._default("factors", len(given) or self.factors)
        if given and self.factors != len(given):
            raise ValueError(f"factors must be {len(given)}, as many as are given.")
        if not given and self.factors < FEWEST_FACTORS:
            raise ValueError(f"It takes {FEWEST_FACTORS} to {MOST_FACTORS} factors.")
        if len(set(self.features)) < len(self.features):
            raise ValueError("A feature stands twice.")
        return self

    @model_validator(mode="after")
    def _give_roles(self) -> Self:
        self._default("models", _paper_models(self.factors))
        self._name_predictors()
        formulas = self.paper_shaped
        if len(self.all_formulas) < len(self.models) or SVM in self.all_formulas:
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
            raise ValueError(
                f'held_out names "{min(strange)}", which is not among the models of the paper’s '
                "shape."
            )
        return self

    def _name_predictors(self) -> None:
        """Replace the chosen features' names in the formulas by their keys, and check all names."""
        keys = dict(zip(map(str.lower, self.features), self.keys, strict=False))

        def with_keys(model: Model) -> Model:
            """An outcome keeps its name, and so its own unit."""
            renamed = model.formula.renamed(lambda column: keys.get(column.lower(), column))
            formula = replace(renamed, outcome=model.formula.outcome)
            return Model(name=model.name, formula=_as_formula(str(formula)))

        if keys:
            object.__setattr__(self, "models", tuple(map(with_keys, self.models)))
        for name, formula in self.all_formulas.items():
            if beyond := set(factors_among(formula.all_columns)) - set(self.keys):
                raise ValueError(f"{name} has {min(beyond)}, and the last is {self.keys[-1]}.")
            if features := [column for column in formula.columns if "_sma3" in column]:
                raise ValueError(
                    f"{name} has {features[0]}, which is not among the named features."
                )
            if lacking := {part.distances for part in formula.varying} - {"", *self.distances}:
                raise ValueError(f'{name} needs distances called "{min(lacking)}".')

    def _default(self, field: str, value: Any) -> None:
        """Set a field that was not given. It still does not count as given afterwards."""
        if field not in self.model_fields_set:
            object.__setattr__(self, field, value)

    @property
    def all_formulas(self) -> dict[str, Formula]:
        return {model.name: model.formula for model in self.models}

    @property
    def formulas(self) -> dict[str, Formula]:
        """The models that predict the emotion, and so can be compared with each other."""
        return {name: f for name, f in self.all_formulas.items() if f.outcome == EMOTION}

    @property
    def outcome_formulas(self) -> dict[str, Formula]:
        """The models of any other outcome, such as pitch."""
        return {name: f for name, f in self.all_formulas.items() if f.outcome != EMOTION}

    @property
    def keys(self) -> tuple[str, ...]:
        """The names of the predictors in the score table: RC1, RC2 and so on."""
        return factor_keys(self.factors)

    @property
    def solves_factors(self) -> bool:
        return not (self.fixed_factors or self.features)

    @property
    def paper_shaped(self) -> dict[str, Formula]:
        """The models of the paper's shape. Controls, folds, roles and the explorer need one."""
        shapes = {((),), with_slopes(self.keys)}
        return {
            name: formula
            for name, formula in self.formulas.items()
            if all(part.terms in shapes and not part.distances for part in formula.parts)
            and all(part.has_correlated_terms for part in formula.varying)
            and set(formula.levels) <= set(GROUPINGS)
            and (formula.has_slopes or not formula.varying_slopes)
        }

    @property
    def further_columns(self) -> list[str]:
        """The columns that the formulas name beside the factors and the paper's levels."""
        named = dict.fromkeys(name for f in self.all_formulas.values() for name in f.all_columns)
        return [name for name in named if name not in {*self.keys, *GROUPINGS, EMOTION.column}]

    def tables_for(self, formula: Formula) -> dict[str, pd.DataFrame]:
        """Return the square tables of distances that a formula asks for, by level."""
        named = (part for part in formula.varying if part.distances)
        return {part.level: trees.square(self.distances[part.distances].pairs) for part in named}

    @property
    def outcomes(self) -> tuple[str, ...]:
        """The pivot, and then the emotions that are set against it."""
        return self.pivot, *self.emotions
