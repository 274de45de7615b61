"""A model, in the notation of brms."""

import re
from dataclasses import dataclass
from typing import Self

from analysis.errors import InputError
from analysis.mapping.levels import GLOBAL, GROUPINGS, is_person

FACTORS = tuple(f"RC{number}" for number in range(1, 8))
INTERCEPT = "Intercept"
TERMS = (INTERCEPT, *FACTORS)
SLOPES = " + ".join(FACTORS)
GROUP_TERM = r"\(([^()|]*)\|([^()|]*)\)"


@dataclass(frozen=True)
class Formula:
    varying_slopes: tuple[str, ...] = ()  # levels with an intercept and all slopes
    varying_intercepts: tuple[str, ...] = ()
    has_slopes: bool = True

    def __str__(self) -> str:
        """`0 + Intercept` keeps brms from centring the factors, which would move the prior."""
        terms = [
            f"0 + {INTERCEPT}",
            *[SLOPES] * self.has_slopes,
            *(f"(1 | {level})" for level in self.varying_intercepts),
            *(f"(1 + {SLOPES} | {level})" for level in self.varying_slopes),
        ]
        return f"emotion ~ {' + '.join(terms)}"

    @classmethod
    def parse(cls, text: str) -> Self:
        outcome, _, predictor = "".join(text.split()).partition("~")
        if outcome != "emotion":
            raise InputError('A formula begins with "emotion ~".')
        groups = re.findall(GROUP_TERM, predictor)
        levels = [level for _, level in groups]
        for level in levels:
            if level not in GROUPINGS:
                raise InputError(f'The level "{level}" is not known. Use {", ".join(GROUPINGS)}.')
            if levels.count(level) > 1:
                raise InputError(f'The level "{level}" stands twice.')
        has_slopes = _has_slopes(re.sub(GROUP_TERM, "1", predictor).replace(f"0+{INTERCEPT}", "1"))
        slopes = [level for terms, level in groups if _has_slopes(terms)]
        if slopes and not has_slopes:
            raise InputError(f"Slopes can vary by {slopes[0]} only if there are global ones.")
        intercepts = tuple(level for level in levels if level not in slopes)
        return cls(tuple(sorted(slopes, key=is_person)), intercepts, has_slopes)

    @property
    def levels(self) -> tuple[str, ...]:
        return self.varying_slopes + self.varying_intercepts

    @property
    def terms_by_level(self) -> dict[str, int]:
        """How many of `TERMS` each level has, from the global level down."""
        return {
            GLOBAL: len(TERMS) if self.has_slopes else 1,
            **dict.fromkeys(self.varying_intercepts, 1),
            **dict.fromkeys(self.varying_slopes, len(TERMS)),
        }


def _has_slopes(sum_of_terms: str) -> bool:
    terms = set(sum_of_terms.split("+")) - {"1"}
    if strange := sorted(terms - set(FACTORS)):
        raise InputError(
            f'"{strange[0]}" cannot be fitted. A level has an intercept, alone or with {SLOPES}, '
            'and a group term is written as "(1 | speaker)".'
        )
    if terms and (missing := [factor for factor in FACTORS if factor not in terms]):
        raise InputError(f"A level has all factors or none, and one lacks {', '.join(missing)}.")
    return bool(terms)
