"""A worked solution, or the same as an exercise, as one self-contained HTML page."""

import base64
from collections.abc import Iterable, Sequence
from html import escape

from entropy_gui._files.export.report import ranking_rows
from entropy_gui._i18n import _, language
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.tree_stats import tree_stats_of
from entropy_gui._sandbox.data.formatting import weight_text
from entropy_gui._sandbox.text.notes import notes_of
from entropy_gui._sandbox.text.phrases import caveats, sample_text, seen_rows_warning, tree_summary
from entropy_gui._sandbox.text.rules import rules
from entropy_gui._sandbox.text.working import rounding_remark, working
from entropy_gui._scoring.arrays import Sums

_MOST_BLOCKS = 1_000
_STYLE = """
body { font: 16px/1.5 system-ui, "Noto Sans CJK SC", "Microsoft YaHei", sans-serif; color: #1b2430; background: #fff;
       max-width: 56em; margin: 2em auto; padding: 0 1em }
h1 { font-size: 1.6em; margin-bottom: 0 } h2 { font-size: 1.15em; margin-top: 1.8em }
img { max-width: 100% } p { color: #566173 } table { border-collapse: collapse; width: 100% }
th, td { text-align: left; padding: .45em .7em; border-bottom: 1px solid #dde1e7 } tr, img { break-inside: avoid }
.working td:last-child { font-weight: 600; white-space: nowrap; text-align: right }
.working tr:last-child { color: #2457d6 }
"""
_GAP = "________"


def _tag(name: str, text: str) -> str:
    return f"<{name}>{escape(text)}</{name}>"


def _table(heading: Sequence[str], rows: Iterable[Sequence[str]], style: str = "") -> str:
    lines = [
        "".join(_tag("th", cell) for cell in heading),
        *("".join(_tag("td", cell) for cell in row) for row in rows),
    ]
    return f'<table class="{style}">' + "\n".join(f"<tr>{line}</tr>" for line in lines if line) + "</table>"


def _picture(svg: bytes, description: str) -> str:
    return f'<img alt="{escape(description)}" src="data:image/svg+xml;base64,{base64.b64encode(svg).decode()}">'


def _counts_table(analysis: Analysis) -> str:
    data, node, scored = analysis.data, analysis.node_data, analysis.scored
    blocks = [
        *enumerate(scored.blocks[:_MOST_BLOCKS]),
        *[(analysis.block_count, scored.blank)] * bool(scored.blank_weight),
    ]

    def cells(sums: Sums) -> list[str]:
        if data.measure:
            return [data.measure.text(float(node.means(sums))) if sums[0] else "–"]
        return [weight_text(sums[k]) for k in data.classes.order]

    names = [_("Mean")] if data.measure else [data.classes.names[k] for k in data.classes.order]
    rows = (
        [analysis.block_text(i, named=True), *cells(sums), weight_text(float(node.criterion.weight(sums)))]
        for i, sums in blocks
    )
    return _table([_("Block"), *names, _("Rows")], rows)


def solution_page(analysis: Analysis, strip_svg: bytes, tree_svg: bytes, exercise: bool) -> str:
    """For an exercise, the pictures must have been drawn with their answers hidden."""
    data, sandbox = analysis.data, analysis.sandbox
    title = (
        _("Exercise: splitting on {feature}", feature=analysis.column.name)
        if exercise
        else _("Worked solution: splitting on {feature}", feature=analysis.column.name)
    )
    tree = tree_stats_of(sandbox)
    about = [
        data.name,
        data.conditions_text(sandbox.conditions),
        sample_text(analysis.node_data.sample),
        *caveats(sandbox, data),
    ]
    about.append(_("Target: {name}", name=data.name_of(sandbox.target.column)))
    steps = (
        [step.caption, "", ""]
        if not step.result
        else [step.caption, "", f"= {_GAP}"]
        if exercise
        else [step.caption, step.formula, f"= {step.result}"]
        for step in working(analysis, _MOST_BLOCKS)
    )
    heading, *ranking = ranking_rows(sandbox)
    if exercise:  # in column order, since the rank is an answer too
        heading, ranking = (
            heading[:3],
            [[data.name_of(i), _GAP, _GAP if data.table.columns[i].ordered else ""] for i in data.features],
        )
    standing = (
        analysis.standing() if len(analysis.cuts) < 2 else ""
    )  # with more, it speaks of a cut selected in the window
    body = [
        _tag("h1", title),
        _tag("p", " · ".join(filter(None, about))),
        _picture(strip_svg, _("Strip")),
        _tag("h2", _("Counts")),
        _counts_table(analysis),
        _tag("h2", _(analysis.score.name)),
        _table([], steps, "working"),
        _tag("p", _("Fill in each line, with your working.") if exercise else f"{standing} {rounding_remark()}"),
        _tag("h2", _("Features")),
        _table(heading, ranking),
    ]
    if sandbox.root.split:
        body.append(_tag("h2", _("Tree")))
        if exercise:
            body.append(_tag("p", _("Build a tree with {n} leaves, and write one rule for each.", n=len(tree.leaves))))
        else:
            items = "".join(_tag("li", rule) for rule in rules(tree))
            lines = filter(None, [tree_summary(sandbox, tree), seen_rows_warning(sandbox)])
            body += [_picture(tree_svg, _("Tree")), *(_tag("p", line) for line in lines), f"<ol>{items}</ol>"]
    body += [_tag("p", str(note.text)) for note in notes_of(sandbox)]
    return (
        f'<!doctype html>\n<html lang="{language()}"><head><meta charset="utf-8">'
        f'<meta name="viewport" content="width=device-width">{_tag("title", title)}<style>{_STYLE}</style></head>\n'
        "<body>\n" + "\n".join(body) + "\n</body></html>\n"
    )
