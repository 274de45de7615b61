"""A baseline's result as a line of text."""

from typing import Any


def describe_uar(result: dict[str, Any]) -> str:
    interval = "" if result["uar_low"] is None else " ({uar_low:.1%} to {uar_high:.1%})"
    return f"UAR {{uar:.1%}}{interval}, chance {{chance:.1%}}".format(**result)


def describe_score(result: dict[str, Any]) -> str:
    others = "WA {weighted_accuracy:.1%}, F1 {macro_f1:.3f}".format(**result)
    leaky = ", LEAKY" * result["leaky"]
    return f"{result['system']:17}{result['protocol']:26}{describe_uar(result)}, {others}{leaky}"
