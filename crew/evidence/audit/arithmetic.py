"""Redoing a writer's arithmetic, so that an analysis may hold a figure that no claim states."""

import ast
import math
import operator
import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from crew.text.figures import figures, years_in
from crew.text.numbers import Quantity

_OPERATORS: Mapping[type[ast.operator], Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
}
_SIGNS = str.maketrans({"×": "*", "÷": "/", "−": "-", "^": "**", "%": ""})
# For percentages, and for changing units of size and time.
_CONSTANTS = frozenset({1, 100, 1000, 1024, 10_000, 1_000_000, 7, 12, 24, 52, 60, 365, 3600, 8760, 86_400})
_LONGEST = 200
_MOST_FORMULAS = 8
_SCALES = (1, 1e3, 1e4, 1e6, 1e8, 1e9, 1e12)
_NUMERAL = re.compile(r"\d+(?:\.\d+)?")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3})")


@dataclass(frozen=True)
class Calculation:
    formula: str
    operands: tuple[float, ...]
    """The figures that it takes from the claims."""
    result: float

    def gives(self, figure: Quantity) -> bool:
        """Whether the result, fairly rounded, is this figure. A fall may be written without its sign."""
        written = abs(float(figure.value))
        results = [self.result, 100 * self.result] if figure.unit == "%" else [self.result]
        excesses = [abs(result) - written for result in results]
        if figure.bound in ("over", "under"):
            side = 1 if figure.bound == "over" else -1
            return any(-1e-9 <= side * excess <= 0.2 * written for excess in excesses)
        slack = max(float(figure.step) / 2, 0.05 * written if figure.bound == "about" else 0)
        return any(abs(excess) <= min(slack, 0.2 * written) + 1e-9 for excess in excesses)

    @property
    def is_blend(self) -> bool:
        return (
            bool(self.operands)
            and min(self.operands) < self.result < max(self.operands)
            and "/" in self.formula
        )


def calculate(formulas: Sequence[str], grounds: str) -> list[Calculation]:
    """Works out the formulas that use only the figures in `grounds` and the results of those before them."""
    done: list[Calculation] = []
    for formula in formulas[:_MOST_FORMULAS]:
        if calculation := _work_out(formula, grounds, done):
            done.append(calculation)
    return done


def _work_out(formula: str, grounds: str, earlier: Sequence[Calculation]) -> Calculation | None:
    formula = _THOUSANDS.sub("", unicodedata.normalize("NFKC", formula).translate(_SIGNS))
    formula = formula.partition("=")[0].strip()
    known, used = _operands(grounds), list[float]()

    def value(node: ast.expr) -> float:
        match node:
            case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
                return float(_OPERATORS[type(op)](value(left), value(right)))
            case ast.UnaryOp(ast.USub(), operand):
                return -value(operand)
            case ast.Constant(int() | float() as number):
                if number in known and (known[number] == number or number not in _CONSTANTS):
                    used.append(known[number])
                    return known[number]
                # A mean divides by the number of its figures.
                if number in _CONSTANTS or number == len(used) or _is_span(number, grounds):
                    return float(number)
                for step in earlier:
                    if any(math.isclose(number * scale, step.result, rel_tol=1e-3) for scale in _SCALES):
                        used.extend(step.operands)
                        return step.result
        raise ValueError("not arithmetic on the claims' figures")

    try:
        tree = ast.parse(formula, mode="eval").body if len(formula) <= _LONGEST else None
        if not isinstance(tree, ast.BinOp):
            return None
        result = value(tree)
    except (SyntaxError, ValueError, TypeError, ArithmeticError):
        return None
    return Calculation(formula, tuple(used), result) if used else None


def without_results(text: str, calculations: Sequence[Calculation]) -> str:
    """The text without the figures that the calculations give, which need no other grounds."""
    text = unicodedata.normalize("NFKC", text)
    for figure in figures(text).amounts:
        if not figure.label and any(calculation.gives(figure) for calculation in calculations):
            text = re.sub(rf"(?<![\d.,]){re.escape(figure.text)}(?![.,]?\d)", "…", text)
    return text


def _operands(grounds: str) -> dict[float, float]:
    """The value of each number that a formula may use. The 395 of "395 million" stands for all of it."""
    numbers = [number for number in figures(grounds).numbers if not number.label and not number.is_loose]
    known = {
        float(numeral[0]): abs(float(number.value))
        for number in numbers
        if (numeral := _NUMERAL.search(_THOUSANDS.sub("", number.text)))
    }
    known |= {float(date.year): float(date.year) for date in figures(grounds).dates if date.year}
    return known | {abs(float(number.value)): abs(float(number.value)) for number in numbers}


def year_spans(grounds: str) -> set[int]:
    """The numbers of years between the claims' dates, over which a growth rate may be spread."""
    years = sorted(years_in(grounds))
    return {later - earlier for earlier, later in combinations(years, 2)}


def _is_span(number: float, grounds: str) -> bool:
    return any(number in (span, 1 / span) for span in year_spans(grounds))
