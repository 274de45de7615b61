"""Read a formula in the notation of brms. What is not understood is refused, never skipped."""

import functools
import re
from collections.abc import Iterator
from typing import Any

from formulae.expr import Assign, Binary, Call, Grouping, Literal, QuotedName, Unary
from formulae.expr import Variable as Name
from formulae.parser import ParseError, Parser
from formulae.scanner import ScanError, Scanner
from formulae.token import Token

from analysis.base.errors import InputError
from analysis.factors.keys import factors_among
from analysis.models.formulas import (
    INTERCEPT,
    MOST_LEVELS,
    MOST_PREDICTORS,
    Formula,
    Term,
    Variable,
    Varying,
    spell,
)
from analysis.models.levels import GLOBAL, GROUPINGS, SENTENCE, is_person

Node = Any  # a node of the syntax tree. formulae's own reading of it merges a level's terms.

LONGEST = 10_000
FUNCTIONS = {"scale": "scale", "factor": "factor", "as.factor": "factor"}
NOT_FITTED = {
    r"\|\s*\w+\s*\|": "Emotions are independent in the prior. Write | in place of |ID|.",
    r"\^|\*\*": "Powers cannot be fitted. Add a column to the table, or write out each a:b.",
}
TERM_FORMS = (
    'A term is a column, scale(column), factor(column), relevel(column, ref = "value"), or a '
    "product such as a:b or a*b."
)
OUTCOME_FORMS = 'The outcome is one column, factor(column) or relevel(column, ref = "value").'
LEVEL_FORMS = "A level is a column, a:b, a/b or gr(column, cov = name)."


@functools.lru_cache(200)  # every page of a release reads its models' formulas
def parse(text: str) -> Formula:
    """Read a formula, and put its terms and levels in a fixed order."""
    if len(text) > LONGEST:
        raise InputError(f"The formula is longer than the limit of {LONGEST:,} characters.")
    for pattern, reason in NOT_FITTED.items():
        if re.search(pattern, re.sub("`[^`]*`|\"[^\"]*\"|'[^']*'", "", text)):
            raise InputError(reason)
    try:
        tree = _syntax_tree(text)
        outcome = _outcome(tree.left)
        summands = list(_summands(tree.right))
        varying = [part for sign, node in summands if _is_bar(node) for part in _parts(sign, node)]
        terms = _terms([pair for pair in summands if not _is_bar(pair[1])])
    except RecursionError:
        raise InputError("The formula is nested too deeply.") from None
    levels = [set(part.level.split(":")) for part in varying]
    if twice := [
        p.level for p, level in zip(varying, levels, strict=True) if levels.count(level) > 1
    ]:
        raise InputError(
            f'The level "{twice[0]}" stands twice. Put its terms in one bracket, with || if they '
            "are not to be correlated."
        )
    if len(varying) > MOST_LEVELS:
        raise InputError(f"The formula has {len(varying)} levels, and the limit is {MOST_LEVELS}.")
    varying.sort(key=lambda part: (any(part.terms), any(part.terms) and is_person(part.level)))
    formula = Formula(terms, tuple(varying), outcome)
    if outcome.column in formula.columns:
        raise InputError(
            f"{outcome.column} is the outcome, and cannot also be a predictor or a level."
        )
    return formula


def _syntax_tree(text: str) -> Node:
    """Return the tree of the whole formula, whose root is the ~."""
    if "~" not in text or text.lstrip().startswith("~"):
        raise InputError('A formula begins with its outcome, as in "pitch ~" or "emotion ~".')
    if text.count("`") % 2:
        raise InputError("The formula has a ` that is not closed.")
    try:
        parser = Parser(_with_double_bars(Scanner(text).scan(add_intercept=False)))
        tree = parser.parse()
    except (ParseError, ScanError, ValueError) as error:
        cause = str(error).replace("Don't know how to parse ''", "It ends too early")
        raise InputError(f"The formula cannot be read. {cause.rstrip('.')}.") from None
    if not parser.at_end():
        raise InputError(
            f'The formula cannot be read from "{parser.peek().lexeme}" on. Join terms with +, and '
            'write a level in brackets, as in "(1 | speaker)".'
        )
    if _operator(tree) != "~":
        raise InputError(f"{_described(tree)} cannot be fitted. {OUTCOME_FORMS}")
    return tree


def _with_double_bars(tokens: list[Token]) -> list[Token]:
    """Make one token of ||, which formulae does not know. It then binds as | does."""
    joined: list[Token] = []
    for token in tokens:
        if token.lexeme == "|" and joined and joined[-1].lexeme == "|":
            joined[-1] = Token(token.kind, "||")
        else:
            joined.append(token)
    return joined


def _outcome(node: Node) -> Variable:
    outcome = _variable(node)
    if not outcome or outcome.function == "scale" or outcome.column == INTERCEPT:
        raise InputError(f"{_described(node)} cannot be fitted. {OUTCOME_FORMS}")
    return outcome


def _variable(node: Node) -> Variable | None:
    """Return the column that a node names, with the function round it, if it is one."""
    if not isinstance(node, Call):
        return Variable(name) if (name := _name(node)) else None
    callee = _name(node.callee)
    if callee in FUNCTIONS and len(node.args) == 1 and (name := _name(node.args[0])):
        return Variable(name, FUNCTIONS[callee])
    if callee != "relevel" or len(node.args) != 2:
        return None
    category = _variable(node.args[0])
    reference = node.args[1]
    if isinstance(reference, Assign) and _name(reference.name) == "ref":
        reference = reference.value
    is_text = isinstance(reference, Literal) and isinstance(reference.value, str)
    if not (category and is_text) or category.function == "scale":
        return None
    return category._replace(reference=reference.value)


def _operator(node: Node) -> str:
    return node.operator.lexeme if isinstance(node, Binary | Unary) else ""


def _is_bar(node: Node) -> bool:
    return isinstance(node, Grouping) and _operator(node.expression) in {"|", "||"}


def _summands(node: Node) -> Iterator[tuple[str, Node]]:
    """Yield each summand with its sign."""
    if _operator(node) not in {"+", "-"}:
        yield "+", node
        return
    if isinstance(node, Binary):
        yield from _summands(node.left)
    yield _operator(node), node.right


def _terms(summands: list[tuple[str, Node]]) -> tuple[Term, ...]:
    """Return the terms in order: the intercept, factors by number, other columns, and products."""
    has_intercept = True
    terms: list[Term] = []
    for sign, node in summands:
        if isinstance(node, Literal) and repr(node.value) in {"0", "1"}:
            has_intercept = (sign == "+") == bool(node.value)
        elif sign == "-":
            raise InputError(
                "Only the intercept can be taken away, with - 1. Leave other terms out."
            )
        else:
            terms = _distinct([*terms, *_products(node)])
    if has_intercept:
        terms = _distinct([(), *terms])
    if not terms:
        raise InputError("The global level, and each other one, needs an intercept or a predictor.")

    def rank(term: Term) -> tuple[int, float]:
        is_factor = len(term) == 1 and factors_among([spell(term)])
        return len(term), int(spell(term)[2:]) if is_factor else float("inf")

    return tuple(sorted(terms, key=rank))


def _distinct(terms: list[Term]) -> list[Term]:
    distinct: dict[frozenset[Variable], Term] = {}
    for term in terms:
        distinct.setdefault(frozenset(term), tuple(dict.fromkeys(term)))
    if len(distinct) - (frozenset() in distinct) > MOST_PREDICTORS:
        raise InputError(f"The formula has more predictors than the limit of {MOST_PREDICTORS}.")
    return list(distinct.values())


def _products(node: Node) -> list[Term]:
    if isinstance(node, Grouping):
        return _products(node.expression)
    if isinstance(node, Binary) and (operator := _operator(node)) in {"+", ":", "*"}:
        left = _products(node.left)
        right = _products(node.right)
        if operator != "+" and () in left + right:
            raise InputError(f"{INTERCEPT} cannot be multiplied. {TERM_FORMS}")
        crossed = [one + other for one in left for other in right]
        return _distinct({"+": left + right, ":": crossed, "*": left + right + crossed}[operator])
    if not (variable := _variable(node)):
        raise InputError(f"{_described(node)} cannot be fitted. {TERM_FORMS}")
    return [()] if variable.column == INTERCEPT else [(variable,)]


def _parts(sign: str, bar: Node) -> list[Varying]:
    if sign == "-":
        raise InputError("A level cannot be taken away. Leave it out.")
    terms = _terms(list(_summands(bar.expression.left)))
    level = bar.expression.right
    distances = ""
    if isinstance(level, Call) and _name(level.callee) == "gr" and level.args:
        level, *options = level.args
        for option in options:
            is_cov = isinstance(option, Assign) and _name(option.name) == "cov"
            if not (is_cov and (distances := _name(option.value)) and _name(level)) or options[1:]:
                raise InputError(f"gr() takes one column, and cov = name. {LEVEL_FORMS}")
    are_correlated = _operator(bar.expression) == "|"
    return [Varying(":".join(names), terms, distances, are_correlated) for names in _levels(level)]


def _levels(node: Node) -> list[list[str]]:
    if isinstance(node, Binary) and (operator := _operator(node)) in {"+", "/", ":"}:
        left = _levels(node.left)
        right = _levels(node.right)
        within = [[*dict.fromkeys(left[-1] + names)] for names in right]
        return {"+": left + right, "/": left + within, ":": within}[operator]
    if not (name := _name(node)):
        raise InputError(f"{_described(node)} cannot be a level. {LEVEL_FORMS}")
    if name == GLOBAL or ":" in name:
        raise InputError(f'A level cannot be called "{name}".')
    return [[name]]


def _name(node: Node) -> str:
    """Return the name that a node stands for, or "". Our own may be typed in any letter case."""
    if isinstance(node, QuotedName):
        name = node.expression.lexeme[1:-1]
    else:
        name = node.name.lexeme if isinstance(node, Name) and not node.level else ""
    if factors_among([name.upper()]):
        return name.upper()
    return name.lower() if name.lower() in {*GROUPINGS, SENTENCE, "emotion"} else name


def _described(node: Node) -> str:
    if isinstance(node, Call):
        return f'"{_name(node.callee)}(…)"'
    return f'"{node.value}"' if isinstance(node, Literal) else f'"{_operator(node) or "(…)"}" there'
