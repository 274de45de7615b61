"""Trees of languages and countries beside that of the fitted mappings."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.http import HttpRequest

from analysis.errors import InputError
from registry.intake.reading.distances import MOST_BYTES, read_distances
from registry.pages.findings import plots
from registry.pages.findings.names import group_label
from registry.releases import trees
from registry.releases.findings import Findings
from registry.releases.models import Distances

TITLES = {"language": "Languages", "country": "Countries", "culture": "Fitted mappings"}


class DistancesForm(forms.Form):
    level = forms.ChoiceField(label="A table of", choices=Distances.Level.choices)
    table = forms.FileField(
        help_text="CSV or Excel: pairs with their distance, a matrix, or a row of dimensions for "
        "each name. An empty cell or −1 is a missing dimension."
    )
    source = forms.CharField(max_length=300, help_text="Shown under the tree, to credit it.")

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if "level" in given and (file := given.get("table")):
            try:
                given["pairs"] = read_distances(
                    file.name, file.read(MOST_BYTES + 1), given["level"]
                )
            except InputError as error:
                self.add_error("table", str(error))
        return given


def _nodes(tree: dict[str, Any]) -> Iterator[dict[str, Any]]:
    yield tree
    for branch in tree.get("branches", ()):
        yield from _nodes(branch)


def context(findings: Findings, request: HttpRequest) -> dict[str, Any]:
    panels = []
    for level, grown in trees.grow(findings).items():
        nodes = list(_nodes(grown["tree"] or {}))
        codes = [node["name"] for node in nodes if "name" in node]
        names = {
            code: group_label(findings.release, level, code) for code in codes + grown["missing"]
        }
        panel = grown | {"level": level, "title": TITLES[level]}
        panel["missing"] = [names[code] for code in grown["missing"]]
        if grown["tree"]:
            twigs = [n for n in nodes if all("name" in end for end in n.get("branches", [{}]))]
            closest = min(twigs, key=lambda node: node["distance"])["branches"]
            axis = "difference of the slopes" if level == "culture" else "distance"
            panel["closest"] = [names[leaf["name"]] for leaf in closest]
            panel["chart"] = plots.dendrogram(grown["tree"], names, f"{TITLES[level]}: tree", axis)
        panels.append(panel)
    return {"panels": panels}
