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
from analysis.mapping.formulas import SLOPES, Formula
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
        PlainValidator(lambda given: Formula.parse(str(given))),
        PlainSerializer(str),
        WithJsonSchema({"type": "string", "description": "In the notation of brms."}),
    ]


def _varying(*levels: str) -> str:
    return " + ".join(f"(1 + {SLOPES} | {level})" for level in levels)


PAPER_FORMULAS = {
    "null": "emotion ~ 1 + (1 | corpus)",
    "base": f"emotion ~ {SLOPES} + (1 | corpus)",
    "country": f"emotion ~ {SLOPES} + (1 | corpus) + {_varying('country')}",
    "language": f"emotion ~ {SLOPES} + (1 | corpus) + {_varying('language')}",
    "culture": f"emotion ~ {SLOPES} + (1 | corpus) + {_varying('culture')}",
    "corpus": f"emotion ~ {SLOPES} + {_varying('corpus')}",
    "big": f"emotion ~ {SLOPES} + (1 | corpus) + {_varying('sex', 'culture', 'speaker')}",
}
PAPER_MODELS = tuple(
    Model(name=n, formula=Formula.parse(text)) for n, text in PAPER_FORMULAS.items()
)


class Specification(Value):
    """A role that is not given goes to the model that suits it, and is then stored."""

    selection: Selection = Selection()
    pivot: str = PIVOT
    emotions: tuple[str, ...] = Field(BASIC_EMOTIONS, min_length=1, max_length=6)
    normalisation: Literal["none", "corpus", "speaker"] = Field(
        "none", description="Within which the features are centred."
    )
    models: tuple[Model, ...] = Field(PAPER_MODELS, min_length=1)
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
        formulas = self.formulas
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
