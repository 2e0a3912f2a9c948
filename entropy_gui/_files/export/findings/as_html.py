"""The findings as one HTML page that needs no other file, font or script. Its charts are tables."""

from html import escape

from entropy_gui._files.export.findings.page import FEW_ROWS, Bar, Card, Chart, Page, Section
from entropy_gui._i18n import _, language, sentences
from entropy_gui._sandbox.data.formatting import percent
from entropy_gui._version import __version__

_CLASS_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#53657d", "#8f8500")  # Okabe, Ito
_STYLE = """
:root { --page: #f1f3f6; --card: #fff; --rule: #dde1e7; --ink: #1b2430; --soft: #5b6678; --accent: #2457d6;
        --low: #9db4ec; --notice: #fdf5e3; --best: #a8660a; color-scheme: light dark }
@media screen and (prefers-color-scheme: dark) {
  :root { --page: #12161d; --card: #1c222c; --rule: #333c4a; --ink: #e9edf3; --soft: #a0abbc; --accent: #7ba4ff;
          --low: #44609c; --notice: #38301d; --best: #f0b64f } }
* { box-sizing: border-box; print-color-adjust: exact; -webkit-print-color-adjust: exact }
body { font: 16px/1.5 system-ui, "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif; color: var(--ink);
       background: var(--page); max-width: 66rem; margin: 0 auto; padding: 2.5rem 1.25rem; overflow-wrap: anywhere }
h1 { font-size: 2.1rem; line-height: 1.2; margin: 0 0 .3rem }
h2 { font-size: 1.35rem; margin: 2.4rem 0 .3rem; break-after: avoid }
h3 { font-size: 1.08rem; margin: 0 0 .2rem; display: flex; justify-content: space-between;
     align-items: baseline; gap: 1em }
h3 small { font-size: .82rem; font-weight: 400; color: var(--soft); white-space: nowrap }
p { margin: 0 } header p, section > p, footer { color: var(--soft) } section > p { break-after: avoid }
article { background: var(--card); border: 1px solid var(--rule); border-radius: 12px; padding: 1.1rem 1.3rem;
          break-inside: avoid }
.lead { display: grid; grid-template-columns: fit-content(17rem) 1fr; gap: 1rem 2.5rem; align-items: center;
        margin-top: 1.4rem; padding: 1.5rem 1.8rem }
.lead b { display: block; font-size: 3.4rem; line-height: 1.1; color: var(--accent) }
.lead small { display: block; font-size: .9rem; color: var(--soft) }
.lead ul { margin: 0; padding-left: 1.1em } .lead li + li { margin-top: .4em }
.cards { display: grid; gap: 1rem; margin-top: .9rem; grid-template-columns: minmax(0, 1fr) }
.pairs .cards { grid-template-columns: repeat(auto-fit, minmax(min(26rem, 100%), 1fr)) }
.warning article { background: var(--notice); border-color: var(--best) }
section > ul { list-style: none; padding: 0; margin: .8rem 0 0 } section > ul li + li { margin-top: .3em }
.small ul, footer { font-size: .9rem; color: var(--soft) } footer { margin-top: 2rem }
table { width: 100%; border-collapse: collapse; margin-top: .7rem; font-size: .93rem;
        font-variant-numeric: tabular-nums }
th, td { padding: .17rem .4rem; text-align: right; font-weight: 400 }
thead th { font-size: .82rem; color: var(--soft); vertical-align: bottom } thead th:nth-child(2) { padding-right: 1rem }
thead th:last-child { text-align: left; padding-left: 0 }
tbody th { text-align: left; padding-left: calc(var(--depth) * 1.3em);
           background: repeating-linear-gradient(90deg, var(--rule) 0 1px, transparent 1px 1.3em) .35em 0 /
                       max(0px, var(--depth) * 1.3em - .5em) 100% no-repeat }
.size { color: var(--soft); white-space: nowrap; width: 4.6rem; padding-right: 1rem }
.figure { font-weight: 600; white-space: nowrap; width: 4.4rem; padding: 0 0 0 .7rem }
.plot { position: relative; width: 42%; padding: 0 } .plot .low { --bar: var(--low) }
.pairs .plot, .warning .plot { width: auto } .pairs tbody th, .warning tbody th { width: min(10.5rem, 30vw) }
.plot i { position: absolute; top: calc(50% - .45rem); height: .9rem; min-width: 1px; border-radius: 2px;
          background: var(--bar, var(--accent)) }
.plot u { position: absolute; top: 0; height: 100%; border-left: 1px dashed var(--soft) }
.rough i { background: none; border: 1px solid var(--bar, var(--accent)) }
.rough .figure { font-weight: 400; color: var(--soft) }
.divided th { font-weight: 600 } .divided .plot i { --bar: var(--soft); opacity: .3 }
.divided .figure { font-weight: 400; color: var(--soft) }
.legend { font-size: .85rem; margin-top: .5rem } .legend span { display: inline-block; margin-right: 1em }
.legend i { display: inline-block; width: .75em; height: .75em; border-radius: 2px; margin-right: .35em }
@media (max-width: 40rem) { .lead { grid-template-columns: 1fr } .plot { width: 24% } article { padding: 1rem .8rem } }
@media print { body { background: none; padding: 0 } html { font-size: 12px } body { font-size: 1rem } }
"""


def _tag(name: str, text: str) -> str:
    return f"<{name}>{escape(text)}</{name}>" if text else ""


def _list(items: tuple[str, ...]) -> str:
    return f"<ul>{''.join(_tag('li', item) for item in items)}</ul>" if items else ""


def _colour(place: int) -> str:
    return _CLASS_COLOURS[place] if place < len(_CLASS_COLOURS) else f"hsl({place * 222 % 360} 55% 55%)"


def _plot(bar: Bar, chart: Chart, low: float, high: float) -> str:
    if chart.legend:
        parts, start = [], 0.0
        for place, (name, share) in enumerate(zip(chart.legend, bar.shares, strict=True)):
            style = f"left:{start:.2%};width:{share:.2%};--bar:{_colour(place)}"
            parts += [f'<i title="{escape(name)} {escape(percent(share))}" style="{style}"></i>'] * (share > 0)
            start += share
        return "".join(parts)
    span = high - low or 1
    style = f"left:{(min(bar.value, 0) - low) / span:.2%};width:{abs(bar.value) / span:.2%}"
    kind = "low" if bar.value < chart.reference else "high"
    return (
        f'<i class="{kind}" style="{style}"></i><u style="left:calc({(chart.reference - low) / span:.2%} - 1px)"></u>'
    )


def _chart(chart: Chart, low: float, high: float) -> str:
    rows = [
        f'<tr class="{"divided" if bar.is_divided else "rough" * bar.is_rough}">'
        f'<th scope="row" style="--depth:{bar.depth}">{escape(bar.label)}</th>'
        f'<td class="size">{escape(bar.size)}</td><td class="plot">{_plot(bar, chart, low, high)}</td>'
        f'<td class="figure">{escape(bar.figure)}</td></tr>'
        for bar in chart.bars
    ]
    head = f'<tr><td></td>{_tag("th", chart.size_heading)}<th colspan="2">{escape(chart.heading)}</th></tr>'
    names = (
        f'<span><i style="background:{_colour(i)}"></i>{escape(name)}</span>' for i, name in enumerate(chart.legend)
    )
    legend = f'<p class="legend">{"".join(names)}</p>' if chart.legend else ""
    return f"<table><thead>{head}</thead><tbody>\n" + "\n".join(rows) + f"</tbody></table>{legend}"


def _card(card: Card, low: float, high: float) -> str:
    title = f"<h3>{_tag('span', card.title)}{_tag('small', card.aside)}</h3>" if card.title else ""
    chart = _chart(card.chart, low, high) if card.chart else ""
    return f"<article>{title}{_tag('p', sentences(card.sentences))}{chart}</article>"


def _key(charts: list[Chart]) -> list[str]:
    dashed = [_("The dashed line stands for all rows.")] * any(not chart.legend for chart in charts)
    is_any_rough = any(bar.is_rough and not bar.is_divided for chart in charts for bar in chart.bars)
    return dashed + [_("A hollow bar rests on fewer than {n} rows.", n=FEW_ROWS)] * is_any_rough


def _section(section: Section) -> str:
    """Its charts share one scale, which holds zero."""
    charts = [card.chart for card in section.cards if card.chart]
    values = [0.0, *(bar.value for chart in charts for bar in chart.bars)]
    cards = "\n".join(_card(card, min(values), max(values)) for card in section.cards)
    return (
        f'<section class="{section.style}">{_tag("h2", section.heading)}'
        + _tag("p", sentences([*section.sentences, *_key(charts)]) if section.sentences else "")
        + f'<div class="cards">{cards}</div>' * bool(cards)
        + f"{_list(section.items)}</section>"
    )


def page_html(page: Page) -> str:
    lines = [
        "<!doctype html>",
        f'<html lang="{language()}"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">',
        f"{_tag('title', page.title)}<style>{_STYLE}</style></head><body>",
        f"<header>{_tag('h1', page.title)}{_tag('p', page.about)}</header>",
        f'<article class="lead"><p>{_tag("b", page.figure)} {escape(page.meaning)}{_tag("small", page.basis)}</p>',
        f"{_list(page.summary)}</article>",
        *map(_section, page.sections),
        f"<footer>entropy-gui {__version__}</footer></body></html>",
    ]
    return "\n".join(lines) + "\n"
