"""Parse the command line. It has an option for each setting, and a few that say what to do with the sandbox."""

import argparse
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from entropy_gui._errors import UsageError
from entropy_gui._files.preferences import Preferences
from entropy_gui._files.settings.declared import SETTINGS, Request
from entropy_gui._files.settings.setting import Form
from entropy_gui._frozen import Frozen
from entropy_gui._i18n import LANGUAGES, _, set_language, system_language
from entropy_gui._version import __version__

EXPORT_SUFFIXES = (".png", ".svg", ".pdf", ".html", ".htm", ".csv", ".txt", ".tex", ".py", ".sql", ".entropy")


class Options(Frozen):
    request: Request
    report: str | None
    export: Path | None
    present: bool
    preferences: Preferences


class _Parser(argparse.ArgumentParser):
    """Raise UsageError where argparse would print a message and exit."""

    def error(self, message: str) -> NoReturn:
        raise UsageError(message if message.endswith(("。", ".")) else f"{message}.", _("--help lists the options."))


def _export_path(text: str) -> Path:
    if Path(text).suffix.lower() not in EXPORT_SUFFIXES:
        raise argparse.ArgumentTypeError(_("The path must end in one of {endings}.", endings=" ".join(EXPORT_SUFFIXES)))
    return Path(text)


def _option_name(name: str) -> str:
    return "--" + name.replace("_", "-")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="entropy-gui",
        usage="%(prog)s [FILE] [options]",
        description=_("A sandbox for splitting data."),
        allow_abbrev=False,
    )
    add = parser.add_argument
    add(
        "file",
        nargs="?",
        metavar="FILE",
        help=_("a table, a saved sandbox, or - for standard input (default: the ten-mark strip)"),
    )
    for name, setting in SETTINGS.items():
        help_text = _(setting.help).replace("%", "%%")  # argparse takes % for the start of a placeholder
        if setting.form is Form.FLAG:
            add(_option_name(name), action="store_true", help=help_text)
        else:
            action = "append" if setting.form is Form.REPEATED else "store"
            add(_option_name(name), action=action, metavar=setting.placeholder, help=help_text)
    add("--lang", choices=LANGUAGES, help=_("the language (default: the last one chosen, or the system's)"))
    add("--present", action="store_true", help=_("start in lecture mode"))
    add("--report", choices=["text", "json"], help=_("print the results instead of opening the window"))
    add("--export", type=_export_path, metavar="PATH", help=_("write a file, in the format that its ending names"))
    add("--version", action="version", version=f"entropy-gui {__version__}", help=_("print the version"))
    return parser


def choose_language(asked_for: str | None, preferences: Preferences) -> None:
    """Switch to the language that was asked for, or else the one last chosen, or else the system's."""
    chosen = asked_for or preferences.language
    if chosen not in LANGUAGES:
        chosen = "zh" if system_language().lower().startswith(("zh", "chinese")) else "en"
    set_language(chosen)


def _with_negative_cuts_joined(argv: Sequence[str]) -> list[str]:
    """Write `--cuts -1.5,2` as one word, since argparse would take the value for an option."""
    words: list[str] = []
    for word in argv:
        if words and words[-1] == "--cuts" and re.match(r"-[0-9.]", word):
            words[-1] = f"--cuts={word}"
        else:
            words.append(word)
    return words


def parse(argv: Sequence[str]) -> Options:
    """Read the arguments, and set the language that their messages need. --help and --version raise SystemExit."""
    preferences = Preferences.load()
    language_parser = _Parser(add_help=False, allow_abbrev=False)
    language_parser.add_argument("--lang", choices=LANGUAGES)
    choose_language(language_parser.parse_known_args(argv)[0].lang, preferences)

    arguments = _parser().parse_args(_with_negative_cuts_joined(argv))
    settings: dict[str, Any] = {
        name: SETTINGS[name].value_of(given, _option_name(name))
        for name, given in vars(arguments).items()
        if name in SETTINGS and given is not None
    }
    request = Request(**settings)
    if arguments.file is not None:
        request = request.with_file(arguments.file)
    return Options(request, arguments.report, arguments.export, arguments.present, preferences)
