from typing import Any

from django.db import migrations, models

SLOPES = "RC1 + RC2 + RC3 + RC4 + RC5 + RC6 + RC7"
LEVELS = {
    "base": [],
    "country": ["country"],
    "language": ["language"],
    "culture": ["culture"],
    "corpus": ["corpus"],
    "big": ["sex", "culture", "speaker"],
}


def formula(name: str) -> str:
    terms = ["0 + Intercept", *[SLOPES] * (name != "null"), *["(1 | corpus)"] * (name != "corpus")]
    terms += [f"(1 + {SLOPES} | {level})" for level in LEVELS.get(name, [])]
    return f"emotion ~ {' + '.join(terms)}"


def specification(release: Any) -> dict[str, Any]:
    """What 0.1.0 ran."""
    return {
        "selection": {
            "corpora": [f"{c['slug']}.{c['version']}" for c in release.pool["corpora"]],
            "without": [corpus["slug"] for corpus in release.pool["without"]],
        },
        "pivot": "neutral",
        "emotions": ["anger", "disgust", "fear", "happiness", "sadness", "surprise"],
        "normalisation": "corpus" if release.pool["centred"] else "none",
        "models": [{"name": name, "formula": formula(name)} for name in ("null", *LEVELS)],
        "baseline": "base",
        "reliability": "corpus",
        "generalisability": "big",
        "held_out": ["base", "svm"],
        "seed": release.seed,
        "draws": None,
    }


def parameters(named: dict[str, dict[str, float]]) -> list[dict[str, Any]]:
    """From names such as sd_sex[anger,RC2], which PostgreSQL has kept in no order."""
    rows = []
    for name, values in sorted(named.items()):
        family, _, place = name.removesuffix("]").partition("[")
        emotion, term = place.split(",")
        level = "global" if family == "b" else family.removeprefix("sd_")
        rows.append({"level": level, "emotion": emotion, "term": term} | values)
    return rows


def convert(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    releases, fits = (
        apps.get_model("releases", name).objects.using(database) for name in ("Release", "ModelFit")
    )
    for release in releases.iterator():
        release.specification, release.changes = specification(release), release.changes or None
        release.save(update_fields=["specification", "changes"])
    for fit in fits.iterator():
        fit.summary["parameters"] = parameters(fit.summary["parameters"])
        fit.save(update_fields=["summary"])


class Migration(migrations.Migration):
    dependencies = [("releases", "0001_initial")]
    operations = [
        migrations.AddField(
            "release", "specification", models.JSONField(default=dict), preserve_default=False
        ),
        migrations.AlterField("release", "changes", models.JSONField(null=True)),
        migrations.RenameField("modelfit", "findings", "quantities"),
        migrations.RunPython(convert),
    ]
