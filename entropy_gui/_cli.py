"""The command line. Its options set up one sandbox, which is then shown, printed or exported."""

import argparse
import gc
import io
import locale
import os
import re
import sys
from collections.abc import Sequence
from dataclasses import fields, replace
from pathlib import Path

from entropy_gui._errors import UsageError, UserError
from entropy_gui._files.preferences import Preferences
from entropy_gui._files.request import Request, set_up
from entropy_gui._i18n import LANGUAGES, _, set_language
from entropy_gui._sandbox.data.dataset import dataset_of
from entropy_gui._sandbox.data.table import ReadOptions, Source
from entropy_gui._sandbox.scores import SCORES
from entropy_gui._sandbox.text.notes import notes_of
from entropy_gui._sandbox.text.phrases import held_out_text, seen_rows_warning
from entropy_gui._scoring.multi_cut import MOST_CUTS
from entropy_gui._scoring.scorer import Blanks
from entropy_gui._version import __version__

EXPORT_SUFFIXES = (".png", ".svg", ".pdf", ".html", ".htm", ".csv", ".txt", ".tex", ".py", ".entropy")


def _system_language() -> str:
    from babel import default_locale

    # Windows names its locale in words, and only through getlocale.
    name = default_locale("LC_MESSAGES") or locale.getlocale()[0] or ""
    return "zh" if name.lower().startswith(("zh", "chinese")) else "en"


def _count(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise argparse.ArgumentTypeError(_("“{text}” is not a whole number from 0 up.", text=text))
    return int(text)


def _cuts(text: str) -> str:
    if text.startswith("best:") and not 1 <= _count(text.removeprefix("best:")) <= MOST_CUTS:
        raise argparse.ArgumentTypeError(_("best:K takes a K from 1 to {most}.", most=MOST_CUTS))
    return text


def _export_path(text: str) -> Path:
    if Path(text).suffix.lower() not in EXPORT_SUFFIXES:
        raise argparse.ArgumentTypeError(_("The path must end in one of {endings}.", endings=" ".join(EXPORT_SUFFIXES)))
    return Path(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="entropy-gui", description=_("A sandbox for splitting data."), allow_abbrev=False
    )
    add = parser.add_argument
    add("file", nargs="?", metavar="FILE", help=_("a table or a saved sandbox (default: the ten-mark strip)"))
    add("--target", metavar="COLUMN", help=_("the column to explain, by name or position"))
    add("--feature", metavar="COLUMN", help=_("the feature on the strip"))
    add("--cuts", type=_cuts, help=_("3.5,8.5 or best or best:3 or mdl"))
    add("--grow", type=_count, metavar="DEPTH", help=_("grow a tree to this depth"))
    add(
        "--score",
        choices=list(SCORES),
        help=_("information gain, gain ratio, Gini, or variance for a target that is a number"),
    )
    weights = parser.add_mutually_exclusive_group().add_argument
    weights("--weight", metavar="COLUMN", help=_("the column that weighs each row, or none"))
    weights("--count", metavar="COLUMN", help=_("the column that counts the cases in each row"))
    add("--ignore", action="append", default=[], metavar="COLUMN", help=_("not a feature; may be repeated"))
    add(
        "--blanks",
        type=Blanks,
        choices=list(Blanks),
        help=_("blanks stay at their node, are shared out, or get their own block"),
    )
    add("--min-leaf", metavar="N", help=_("the least size of a leaf, in rows or as a percentage"))
    add("--binary", action="store_true", help=_("split categories into their best two groups"))
    add("--holdout", metavar="SHARE|COLUMN=VALUE", help=_("rows to test on: a random share, or those with a value"))
    add("--seed", type=_count, metavar="N", help=_("the seed of the hold-out and of cross-validation"))
    add("--tie", metavar="CLASS", help=_("the class that wins a tied majority"))
    add("--event", metavar="CLASS", help=_("the class whose rate is shown"))
    add("--prune", metavar="WAY", help=_("pre or post or alpha:A or leaves:N or auto"))
    add("--lang", choices=LANGUAGES, help=_("the language (default: the last one chosen, or the system's)"))
    add("--present", action="store_true", help=_("start in lecture mode"))
    add("--encoding", metavar="NAME", help=_("the file's text encoding"))
    add("--separator", metavar="CHAR", help=_("the character between fields, or tab or space"))
    add("--decimal", choices=[".", ","], metavar="CHAR", help=_("the decimal mark"))
    add("--header-row", type=_count, metavar="N", help=_("the line of the column names; 0 for none"))
    add("--sheet", metavar="NAME", help=_("the sheet of a workbook"))
    add("--report", choices=["text", "json"], help=_("print the results instead of opening the window"))
    add("--export", type=_export_path, metavar="PATH", help=_("write a file, in the format that its ending names"))
    add("--version", action="version", version=f"entropy-gui {__version__}", help=_("print the version"))
    return parser


def _parse(argv: Sequence[str], preferences: Preferences) -> argparse.Namespace:
    early = argparse.ArgumentParser(prog="entropy-gui", add_help=False, allow_abbrev=False)
    early.add_argument("--lang", choices=LANGUAGES)
    chosen = early.parse_known_args(argv)[0].lang or preferences.language
    set_language(chosen if chosen in LANGUAGES else _system_language())
    # argparse takes "-1.5,2" for an option unless it is joined to --cuts.
    joined: list[str] = []
    for word in argv:
        negative = joined[-1:] == ["--cuts"] and re.match(r"-[0-9.]", word)
        joined.append(f"{joined.pop()}={word}" if negative else word)
    parser = _parser()
    options = parser.parse_args(joined)
    if options.score and SCORES[options.score].ratio and re.fullmatch(r"best:(?!1$).*", options.cuts or ""):
        parser.error(_("The best several cuts cannot be found for gain ratio."))
    return options


def _request(options: argparse.Namespace) -> Request:
    reading = ReadOptions(options.encoding, options.separator, options.decimal, options.header_row, options.sheet)
    source = Source(os.path.abspath(options.file), options=reading) if options.file is not None else None  # noqa: PTH100
    given = {field.name: getattr(options, field.name) for field in fields(Request) if field.name != "source"}
    return replace(Request(source, **given), ignore=tuple(options.ignore))


def _without_window(request: Request, report: str | None, export: Path | None) -> None:
    from entropy_gui._files.export.report import json_report, text_report

    opened = set_up(request)
    sandbox = opened.sandbox
    notes = [*(str(note.text) for note in notes_of(sandbox)), *opened.remarks]
    notes += filter(None, [held_out_text(dataset_of(sandbox)), seen_rows_warning(sandbox)])
    for note in notes:
        print(note, file=sys.stderr)
    with_split = request.feature is not None or request.cuts is not None or request.saved_path is not None
    with_tree = request.grow is not None or sandbox.whole_tree.split is not None
    if export:
        from entropy_gui._ui.export.formats import export_by_suffix

        export_by_suffix(export, sandbox, opened.view, request.saved_path)
    if report:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8" if report == "json" else sys.stdout.encoding, errors="replace")
        if report == "json":
            print(json_report(sandbox, with_split, with_tree, notes), flush=True)
        else:
            print(text_report(sandbox, with_split or request.source is None, with_tree), flush=True)


def run(argv: Sequence[str] | None) -> int:
    preferences = Preferences.load()
    try:
        options = _parse(sys.argv[1:] if argv is None else argv, preferences)
    except SystemExit as stop:
        return int(stop.code or 0)
    try:
        if options.report or options.export:
            _without_window(_request(options), options.report, options.export)
            return 0
        gc.disable()  # until the window is up: starting makes many objects and next to no garbage
        from entropy_gui._ui.app import show

        return show(_request(options), preferences, options.present)
    except UserError as error:
        print(f"entropy-gui: {error}", file=sys.stderr)
        return 2 if isinstance(error, UsageError) else 1
    except MemoryError:
        print(f"entropy-gui: {_('There is not enough memory for this.')}", file=sys.stderr)
        return 1
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
