"""The explorer: what a model makes of a visitor's choice, level by level."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest

from analysis.mapping.models import MODELS, TERMS
from registry.pages.findings import plots
from registry.pages.findings.choice import Choice
from registry.pages.findings.names import factor_labels, model_labels
from registry.releases.findings import Findings, Records

SLIDER = 4  # standard deviations each way, unless a score lies further out


def context(findings: Findings, request: HttpRequest) -> dict[str, Any]:
    return describe(Choice(findings, request.user, request.GET))


def describe(choice: Choice) -> dict[str, Any]:
    findings, explained = choice.findings, choice.explain()
    shares = [row | {"label": row["emotion"]} for row in explained["probabilities"]]
    ranked = sorted(shares, key=lambda row: -row["mean"])
    asked = choice.given.get("emotion")
    emotion = (
        asked
        if asked in findings.mapped_emotions
        else max(shares[1:], key=lambda r: r["mean"])["emotion"]
    )
    labels = {"Intercept": "intercept"} | factor_labels(findings)
    models = model_labels(findings.release)

    def of_emotion(rows: Records) -> Records:
        return [row for row in rows if row["emotion"] == emotion]

    return {
        "choice": choice,
        "models": models,
        "model_label": models[choice.model],
        "selects": [
            (level, choice.groups[level], choice.options[level]) for level in choice.levels
        ],
        "sliders": [
            {
                "name": key,
                "label": labels[key],
                "value": score,
                "reach": max(SLIDER, int(abs(score)) + 1),
            }
            for key, score in zip(TERMS[1:], choice.scores, strict=True)
        ],
        "emotion": emotion,
        "asked_emotion": asked,
        "first": ranked[0],
        "second": ranked[1],
        "probabilities": plots.intervals(
            shares, "Probabilities", "probability", domain=(0, 1), layout=".1%"
        ),
        "log_odds": of_emotion(explained["log_odds"])[0],
        "steps": _steps(choice, of_emotion(explained["mappings"])),
        "terms": [
            (
                labels[term],
                [
                    _term(choice, row)
                    for row in of_emotion(explained["terms"])
                    if row["term"] == term
                ],
            )
            for term in TERMS[: MODELS[choice.model].terms_by_level["global"]]
        ],
        "held_out_uar": findings.held_out_uar(choice.model),
        "trial_bytes": settings.MAX_TRIAL_BYTES,
        "trial_seconds": settings.MAX_TRIAL_SECONDS,
    }


def _has(choice: Choice, row: dict[str, Any]) -> bool:
    """A level with only an intercept has no other term."""
    counts = MODELS[choice.model].terms_by_level
    return TERMS.index(row["term"]) < counts.get(row["level"], len(TERMS))


def _term(choice: Choice, row: dict[str, Any]) -> dict[str, Any] | None:
    return row if _has(choice, row) else None


def _steps(choice: Choice, rows: Records) -> list[tuple[str, plots.Spec]]:
    """The slopes as each level is added."""
    slopes = [
        row | {"label": row["term"]}
        for row in rows
        if row["term"] in TERMS[1:] and _has(choice, row)
    ]
    titles = {"global": "Global"} | {
        level: f"+ {choice.options[level][group]}" for level, group in choice.groups.items()
    }
    return [
        (
            title,
            plots.intervals(
                own, f"{own[0]['emotion']}: {title}", "log odds per SD", domain=plots.reach(slopes)
            ),
        )
        for level, title in titles.items()
        if (own := [row for row in slopes if row["level"] == level])
    ]
