"""Evaluate the arithmetic that a learner types, in the signs of a keyboard, a Chinese input method or the working."""

import ast
import math
import operator
import re
import unicodedata
from collections.abc import Callable
from enum import Enum

from entropy_gui._frozen import Frozen

LONGEST = 200  # characters, which also bounds how deep brackets can nest
# These go before NFKC, which would read 0.5² as 0.52. A Chinese input method types 、 for / and …… for ^.
_SIGNS = str.maketrans({"²": "^2", "³": "^3", "…": "^"} | dict(zip("×·÷、−–—。【】", "**//---.()", strict=True)))
_PLAIN_SIGNS = str.maketrans(",x[]⁄", ".*()/")
_NUMBER = r"[\d.]+"
_REWRITES = (
    (r"\^+", "**"),
    (rf"({_NUMBER})\s*%", r"(\1/100)"),
    ("log2", "lb"),
    ("log10", "lg"),
    (rf"(lb|lg|ln)\s*({_NUMBER}(?:/{_NUMBER})?)", r"\1(\2)"),  # log₂ 3/8, as the working prints it
    (r"(?<=[\d)])\s*(?=[(ls])", "*"),
)
_FUNCTIONS: dict[str, Callable[[float], float]] = {"lb": math.log2, "lg": math.log10, "ln": math.log, "sqrt": math.sqrt}
_OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,  # of floats, so that a tower of powers overflows at once
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}


class Unit(Enum):
    """A unit may follow an answer. Its value is the pattern of its spellings."""

    BITS = "bits?|比特|位"
    NATS = "nats?|奈特"
    OTHER = "questions?|leaves|rows?|marks?|个问题|个样本|次|个|问"


_PER = r"(?:\s?(?:/|per |每)\s?(?:symbol|sign|draw|mark|符号|次|样本))?"


class TypedAnswer(Frozen):
    number: float
    unit: Unit | None = None


def read_answer(typed: str) -> TypedAnswer | None:
    """Read a sum that may be followed by its unit, as in "3 bit" or "1.75 比特/符号"."""
    text, given_unit = typed.strip(), None
    for unit in Unit:
        if found := re.search(rf"[(（]?(?:{unit.value}){_PER}[)）]?[.。]?$", text, re.IGNORECASE):
            text, given_unit = text[: found.start()], unit
            break
    number = calculate(text)
    return None if number is None else TypedAnswer(number, given_unit)


def _value(node: ast.expr) -> float:
    match node:
        case ast.Constant(int() | float() as number):
            return float(number)
        case ast.UnaryOp(sign, operand):
            return _OPERATORS[type(sign)](_value(operand))
        case ast.BinOp(left, sign, right):
            return _OPERATORS[type(sign)](_value(left), _value(right))
        case ast.Call(ast.Name(name), [argument], []):
            return _FUNCTIONS[name](_value(argument))
    raise ValueError(ast.dump(node))


def calculate(typed: str) -> float | None:
    """Return the finite value of a sum, or else None. A bare log is refused, since its base would be a guess."""
    text = unicodedata.normalize("NFKC", typed.translate(_SIGNS)).lower().translate(_PLAIN_SIGNS).strip("= \t")
    if len(text) > LONGEST or "#" in text:
        return None
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    try:
        value = _value(ast.parse(text, mode="eval").body)
    except (SyntaxError, ValueError, LookupError, ArithmeticError):
        return None
    return value if math.isfinite(value) else None
