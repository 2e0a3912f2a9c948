"""The working as LaTeX, and as a short Python program."""

import re

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.data.formatting import figure
from entropy_gui._sandbox.text.working import Step, score_name
from entropy_gui._scoring.scores import Score

_TEXT = str.maketrans(
    {letter: "\\" + letter for letter in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}", "|": r"\textbar{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "≤": r"$\le$", "∈": r"$\in$", "…": r"\dots{}", "\n": " ", "\r": " "}
)
_MATH = str.maketrans(
    {"−": "-", "×": r"\times", "÷": r"\div", "²": "^2", "…": r"\dots", "(": r"\left(", ")": r"\right)"}
)


def working_latex(steps: list[Step]) -> str:
    """Needs the amsmath package, and ctex for Chinese."""
    lines = []
    for step in steps:
        formula = re.sub(r"(\d+)/(\d+)", r"\\tfrac{\1}{\2}", step.formula).replace("log₂", r"\log_2").translate(_MATH)
        lines.append(rf"&\text{{{step.caption.translate(_TEXT)}}}")
        if step.result is not None:
            lines.append(rf"&\qquad {formula} = {figure(step.result)}")
    return "\\begin{align*}\n" + " \\\\\n".join(lines) + "\n\\end{align*}"


def working_python(analysis: Analysis) -> str:
    """The user's text enters only through repr, so it can be neither code nor the end of a comment."""
    scored, classes = analysis.scored, analysis.data.classes
    measure, mean = ("gini", "sum(p * (1 - p)") if scored.score is Score.GINI else ("entropy", "sum(p * log2(1 / p)")
    lines = [
        *([] if scored.score is Score.GINI else ["from math import log2", ""]),
        f"def {measure}(counts):",
        f"    return {mean} for p in [n / sum(counts) for n in counts if n])",
        "",
        f"blocks = {scored.blocks[:, classes.order].tolist()}  # {[classes.names[k] for k in classes.order]!r}",
        "sizes = [sum(block) for block in blocks]",
        f"before = {measure}([sum(counts) for counts in zip(*blocks)])",
        f"after = sum(sum(block) / sum(sizes) * {measure}(block) for block in blocks if sum(block))",
        "score = max(before - after, 0)",
    ]
    if scored.blanks:
        lines.append(f"score *= sum(sizes) / (sum(sizes) + {scored.blanks})  # {_('the share of rows with a value')}")
    if scored.score is Score.RATIO:
        lines.append(f"split = entropy({f'sizes + [{scored.blanks}]' if scored.blanks else 'sizes'})")
        lines.append("score = score / split if split else 0")
    lines.append(f"print({_('Blocks:')!r}, [round({measure}(block), 4) for block in blocks])")
    lines.append(f"print({score_name(scored.score) + ':'!r}, format(score, '.4f'))")
    return "\n".join(lines) + "\n"
