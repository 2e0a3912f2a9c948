"""The options of the command line, which are also the keywords of `report` and `show`."""

import argparse
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import NoReturn

from entropy_gui._errors import UsageError
from entropy_gui._files.preferences import Preferences
from entropy_gui._files.request import Request
from entropy_gui._i18n import LANGUAGES, _, set_language, system_language
from entropy_gui._sandbox.data.table import STANDARD_INPUT, ReadOptions, Source
from entropy_gui._sandbox.scores import SCORES
from entropy_gui._scoring.measures.scorer import Blanks
from entropy_gui._scoring.one_feature.multi_cut import MOST_CUTS
from entropy_gui._version import __version__

EXPORT_SUFFIXES = (".png", ".svg", ".pdf", ".html", ".htm", ".csv", ".txt", ".tex", ".py", ".sql", ".entropy")
_CONTENTS = ("working", "rules", "blocks", "findings", "exercise", "plane", "handout", "handout-answers")


@dataclass(frozen=True)
class Options:
    request: Request
    report: str | None
    export: Path | None
    present: bool
    preferences: Preferences


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(message if message.endswith(("。", ".")) else f"{message}.", _("--help lists the options."))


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
    parser = _Parser(prog="entropy-gui", description=_("A sandbox for splitting data."), allow_abbrev=False)
    add = parser.add_argument
    add(
        "file",
        nargs="?",
        metavar="FILE",
        help=_("a table, a saved sandbox, or - for standard input (default: the ten-mark strip)"),
    )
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
    add("--pairs", action="store_true", help=_("also report pairs of features that tell more together"))
    add("--content", choices=_CONTENTS, help=_("what --export writes or --report text prints"))
    add("--against", metavar="COLUMN", help=_("the plane's second feature"))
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


def parse(argv: Sequence[str]) -> Options:
    """Sets the language too, since the messages need it. Raises SystemExit after --help or --version."""
    early, preferences = _Parser(add_help=False, allow_abbrev=False), Preferences.load()
    early.add_argument("--lang", choices=LANGUAGES)
    chosen = early.parse_known_args(argv)[0].lang or preferences.language
    set_language(
        chosen if chosen in LANGUAGES else "zh" if system_language().lower().startswith(("zh", "chinese")) else "en"
    )
    # argparse takes "-1.5,2" for an option unless it is joined to --cuts.
    joined: list[str] = []
    for word in argv:
        negative = joined[-1:] == ["--cuts"] and re.match(r"-[0-9.]", word)
        joined.append(f"{joined.pop()}={word}" if negative else word)
    parser = _parser()
    options = parser.parse_args(joined)
    if options.score and SCORES[options.score].ratio and re.fullmatch(r"best:(?!1$).*", options.cuts or ""):
        parser.error(_("The best several cuts cannot be found for gain ratio."))
    return Options(_request(options), options.report, options.export, options.present, preferences)


def _request(options: argparse.Namespace) -> Request:
    reading = ReadOptions(options.encoding, options.separator, options.decimal, options.header_row, options.sheet)
    path = options.file if options.file in (None, STANDARD_INPUT) else os.path.abspath(options.file)  # noqa: PTH100
    source = None if path is None else Source(path, options=reading)
    given = {field.name: getattr(options, field.name) for field in fields(Request) if field.name in options}
    return replace(Request(source, **given), ignore=tuple(options.ignore))
