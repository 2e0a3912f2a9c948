"""Write the working as LaTeX, broken into lines that fit an article's page."""

import re
import unicodedata
from collections.abc import Callable, Iterable

from entropy_gui._i18n import _
from entropy_gui._sandbox.text.working import WorkingStep

_LINE_POINTS = 280  # at 10 pt, where an article's line has 345: the widths below are estimates
_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi o pi rho "
    "varsigma sigma tau upsilon phi chi psi omega"
)
_SIGNS = (
    "≤le ≥ge ≠ne ≈approx ≡equiv ∈in ∉notin ∞infty ±pm ×times ÷div ·cdot √surd ∑Sigma ∆Delta ∂partial ∝propto ∩cap "
    "∪cup ∧wedge ∨vee ⊂subset ∅emptyset →to ←leftarrow ↑uparrow ↓downarrow ↔leftrightarrow ⇒Rightarrow ≪ll ≫gg µmu "
    "ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΥUpsilon ΦPhi ΨPsi ΩOmega ✓surd ✗times ★star ○circ ●bullet"
)
_IN_MATH = (
    {chr(ord("α") + i): name if name == "o" else "\\" + name for i, name in enumerate(_GREEK.split())}
    | {each[0]: "\\" + each[1:] for each in _SIGNS.split()}
    | {letter: rf"\mathrm{{{latin}}}" for letter, latin in zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧ", "ABEZHIKMNOPTX", strict=True)}
    | {letter: f"{{}}^{{{plain}}}" for letter, plain in zip("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻", "0123456789+-", strict=True)}
    | {letter: f"{{}}_{digit}" for digit, letter in enumerate("₀₁₂₃₄₅₆₇₈₉")}
    | {"−": "-", "′": "'", "″": "''"}
)
_TEXT = str.maketrans(
    {letter: "\\" + letter for letter in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}", "|": r"\textbar{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", '"': r"\texttt{\char34}", "…": r"\dots{}", "–": "--", "℃": "°C"}
    | {letter: f"${command}$" for letter, command in _IN_MATH.items()}
)
_MATH = str.maketrans(
    {"−": "-", "×": r"\times", "÷": r"\div", "²": "^2", "…": r"\dots", "∞": r"\infty", ",": "{,}"}
    | {"(": r"\bigl(", ")": r"\bigr)"}
)
_NUMBER = r"[\d.,]+(?:e[-+−]\d+)?"
_FRACTION = re.compile(f"({_NUMBER})/({_NUMBER})")
# Beyond what pdfLaTeX sets up by itself: the letters of western and central Europe, and common punctuation.
_NEEDS_XETEX = re.compile(r"[^ -ž‘’“”—€‰]|[«»ÐðÞþĄąĘęĐđĦħĮįĸĿŀŉŊŋŦŧŲų]")


def _lines(pieces: Iterable[str], points: Callable[[str], float]) -> list[str]:
    lines, room = [""], float(_LINE_POINTS)
    for piece in pieces:
        if points(piece) > room and lines[-1]:
            lines.append("")
            room = _LINE_POINTS
        lines[-1] += piece
        room -= points(piece)
    return [line.strip() for line in lines]


def _text_points(text: str) -> float:
    return sum(10 if unicodedata.east_asian_width(c) in "WF" else 8 if c.isupper() or c in "mw" else 5 for c in text)


def _math_points(formula: str) -> float:
    return 5 * len(_FRACTION.sub(lambda match: max(match.groups(), key=len), formula))


def _math(formula: str) -> str:
    formula = _FRACTION.sub(r"\\tfrac{\1}{\2}", formula).replace("log₂", r"\log_2")
    formula = re.sub(r"([\d.]+e[-+−]\d+)²", r"(\1)²", formula)
    return re.sub(r"(?<=\d)e\+?([-−]?)0?(\d+)", r"\\cdot 10^{\1\2}", formula).translate(_MATH)


def working_latex(steps: list[WorkingStep]) -> str:
    """Return LaTeX to paste into a document. Its first line says which packages that needs."""
    lines = []
    for step in steps:
        words = re.findall(r" ?\S{1,20}", unicodedata.normalize("NFC", " ".join(step.caption.split())))
        caption = [rf"&\text{{{line.translate(_TEXT)}}}" for line in _lines(words, _text_points)]
        if not step.result:
            lines += caption
            continue
        terms = re.split(r"(?= [-+−=] )", f"{step.formula} = {step.result}")
        first, *more = map(_math, _lines(terms, _math_points))
        # \\* keeps a caption on the page of its formula, and {} makes a leading sign a binary one.
        lines += [*caption[:-1], f"{caption[-1]} \\\\*\n&\\qquad {first}", *(rf"&\qquad {{}}{line}" for line in more)]
    body = " \\\\\n".join(lines)
    needs = _("Needs the package amsmath.")
    if _NEEDS_XETEX.search(body.replace("\n", "")):
        needs = _(
            "Needs the package amsmath, XeLaTeX and a font that has these letters (for Chinese, the package ctex)."
        )
    return f"% {needs}\n{{\\allowdisplaybreaks\n\\begin{{align*}}\n{body}\n\\end{{align*}}}}"
