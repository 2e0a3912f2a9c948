"""Write the working as a short Python program."""

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.data.formatting import number_text


def working_python(analysis: Analysis) -> str:
    """Return the program. The user's text enters only through repr, so it cannot be code or end a comment."""
    scored, score, classes = analysis.scored, analysis.score, analysis.data.classes
    if analysis.data.measure:
        parts, legend, size = scored.parts, "n, Σ(y − ȳ), Σ(y − ȳ)²", "block[0]"
    else:
        parts, legend, size = (
            scored.parts[:, classes.order],
            repr([classes.names[k] for k in classes.order]),
            "sum(block)",
        )
    blocks = [[int(n) if n.is_integer() else n for n in block] for block in parts.tolist()]
    left_out = scored.left_out_weight
    lines = [
        *(["from math import log2", ""] if "log2" in score.python else []),
        score.python,
        "",
        f"blocks = {blocks}  # {legend}",
        f"sizes = [{size} for block in blocks]",
        "before = impurity([sum(sums) for sums in zip(*blocks)])",
        "after = sum(size / sum(sizes) * impurity(block) for size, block in zip(sizes, blocks) if size)",
        "score = max(before - after, 0)",
    ]
    if left_out:
        lines.append(
            f"score *= sum(sizes) / (sum(sizes) + {number_text(left_out)})  # {_('the share of rows with a value')}"
        )
    if score.ratio:
        lines.append(f"split = impurity({f'sizes + [{number_text(left_out)}]' if left_out else 'sizes'})")
        lines.append("score = score / split if split else 0")
    lines.append(f"print({_('Blocks:')!r}, [round(impurity(block), 4) for block in blocks])")
    lines.append(f"print({_(score.name) + ':'!r}, format(score, '.4f'))")
    return "\n".join(lines) + "\n"
