"""Lay the findings out as plain text."""

from entropy_gui._files.export.findings.page import Bar, BarChart, FindingsPage
from entropy_gui._i18n import _, sentences
from entropy_gui._sandbox.data.formatting import percent
from entropy_gui._sandbox.text.columns import aligned


def _figure(bar: Bar, chart: BarChart) -> str:
    shares = (f"{name} {percent(share)}" for name, share in zip(chart.legend, bar.shares, strict=True) if share)
    return ", ".join(shares) or bar.figure


def _label(bar: Bar) -> str:
    return "  " * bar.depth + " ".join(f"{bar.label} {bar.aside}".split())


def _chart(chart: BarChart) -> list[str]:
    rows = [[_label(bar), bar.size, _figure(bar, chart)] for bar in chart.bars]
    return [f"    {line}" for line in aligned([["", chart.size_heading, chart.heading], *rows])]


def page_text(page: FindingsPage) -> str:
    lines = [
        page.title,
        page.about,
        "",
        f"{page.headline.figure} {page.headline.meaning} ({page.headline.basis})",
        *(f"- {line}" for line in page.summary),
    ]
    if overview := page.overview:
        rows = [[line.name, line.explains, line.importance, line.where, line.figure] for line in overview.lines]
        table = aligned([[_("Column"), _("Explains"), _("Importance"), _("Highest"), overview.subject], *rows])
        lines += ["", *(f"    {row}" for row in table), "", *(f"- {remark}" for remark in overview.remarks)]
    for section in page.sections:
        lines += ["", "", f"== {section.heading} ==", *filter(None, [sentences(section.sentences)])]
        for card in section.cards:
            title = f"{card.title} ({card.aside})" if card.aside else card.title
            lines += ["", *filter(None, [title, sentences(card.sentences)])]
            lines += _chart(card.chart) if card.chart else []
        if section.cards and section.items:
            lines.append("")
        lines += [f"- {item}" for item in section.items]
    return "\n".join(lines) + "\n"
