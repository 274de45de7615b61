"""The seven models of van Rijn and Larrouy-Maestri (2023), as data."""

from dataclasses import dataclass

FACTORS = tuple(f"RC{number}" for number in range(1, 8))
TERMS = ("Intercept", *FACTORS)
FOLDS = 4  # of speakers, for the held-out UAR


@dataclass(frozen=True)
class MappingModel:
    name: str
    varying_slopes: tuple[str, ...] = ()
    varying_intercepts: tuple[str, ...] = ("corpus",)
    has_slopes: bool = True

    @property
    def terms_by_level(self) -> dict[str, int]:
        """How many of `TERMS` each level has, from the global level down."""
        return {
            "global": len(TERMS) if self.has_slopes else 1,
            **dict.fromkeys(self.varying_intercepts, 1),
            **dict.fromkeys(self.varying_slopes, len(TERMS)),
        }


NULL = MappingModel("null", has_slopes=False)
BASE = MappingModel("base")
COUNTRY = MappingModel("country", varying_slopes=("country",))
LANGUAGE = MappingModel("language", varying_slopes=("language",))
CULTURE = MappingModel("culture", varying_slopes=("culture",))
CORPUS = MappingModel("corpus", varying_slopes=("corpus",), varying_intercepts=())
BIG = MappingModel("big", varying_slopes=("sex", "culture", "speaker"))

MODELS = {model.name: model for model in (NULL, BASE, COUNTRY, LANGUAGE, CULTURE, CORPUS, BIG)}
