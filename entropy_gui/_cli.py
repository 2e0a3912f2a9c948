"""Run the command. It sets up one sandbox, which is then shown, printed or exported."""

import ctypes
import io
import json
import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout, suppress
from pathlib import Path

from entropy_gui._errors import UsageError, UserError
from entropy_gui._files import saved
from entropy_gui._files.atomic import refuse_source
from entropy_gui._files.export.formats import FORMATS, format_for, write_export
from entropy_gui._files.export.report import notes_on, report_of, text_report
from entropy_gui._files.export.writers import Subject
from entropy_gui._files.request import Opened, set_up
from entropy_gui._files.settings.declared import Request
from entropy_gui._frozen import replace
from entropy_gui._i18n import _
from entropy_gui._options import Options, parse
from entropy_gui._sandbox.state import Stage
from entropy_gui._tuning import import_hook_removed, lasting_imports, reuse_freed_memory
from entropy_gui._ui.qt_import import require_qt

_INTERRUPTED = 130  # as shells report Ctrl+C
_WARNING_ICON = 0x30  # MB_ICONWARNING


def _prepare_streams() -> None:
    """Write redirected output as UTF-8, and let no character stop a message from being written."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def _export(path: Path, request: Request, opened: Opened) -> None:
    """Write the file that --export names. Its ending and --content choose the format."""
    sandbox, view = opened.sandbox, opened.view
    for table in (sandbox.table, *(scene.sandbox.table for scene in opened.scenes)):
        refuse_source(path, table, request.saved_path)
    if opened.applied:
        refuse_source(path, opened.applied.other.table, Path(request.apply or ""))
    if saved.is_saved(path) and request.content is None:
        saved.save(path, sandbox, view, scenes=opened.scenes)
        return
    name = format_for(path.suffix.lower(), view.stage, request.content)
    if opened.applied and request.content is None and path.suffix.lower() in FORMATS["applied"].suffixes:
        name = "applied"
    if FORMATS[name].needs_tree and sandbox.whole_tree.split is None and view.stage is not Stage.TREE:
        raise UsageError(_("There is no tree to write."), _("Add --grow with a depth, or --prune auto."))
    subject = Subject(sandbox, replace(view, evidence=True) if name == "blocks_csv" else view, scenes=opened.scenes)
    subject = replace(subject, applied=opened.applied)
    if FORMATS[name].paints:
        require_qt()
        from entropy_gui._ui.application import application  # these bring in Qt
        from entropy_gui._ui.export.drawing import draw

        application()  # fonts need one
        subject = replace(subject, draw=draw)
    write_export(name, path, subject)


def _without_window(options: Options) -> None:
    reuse_freed_memory()
    opened = set_up(options.request)
    for note in notes_on(opened):
        print(note, file=sys.stderr)
    if options.export:
        _export(options.export, options.request, opened)
    if options.report == "json":
        print(json.dumps(report_of(options.request, opened), ensure_ascii=False, indent=2), flush=True)
    elif options.report:
        print(text_report(options.request, opened), flush=True)


def _require_output() -> None:
    """Refuse to print without a console, which is how entropy-gui-window starts on Windows."""
    if sys.stdout is None:
        raise UsageError(_("There is no console to print to."), _("Run the command entropy-gui in a terminal."))


def _run(argv: Sequence[str] | None) -> int:
    try:
        with redirect_stdout(sys.stdout or io.StringIO()):
            options = parse(sys.argv[1:] if argv is None else argv)
    except SystemExit as stop:  # after --help or --version
        _require_output()
        sys.stdout.flush()
        return int(stop.code or 0)
    if options.report:
        _require_output()
    if options.report or options.export:
        _without_window(options)
        return 0
    with lasting_imports(is_own_process := argv is None):
        with import_hook_removed(is_own_process):
            require_qt()
        from entropy_gui._ui.app import show

    return show(options.request, options.preferences, options.present)


def _fail(message: object, status: int = 1) -> int:
    if sys.platform == "win32" and sys.stderr is None:  # the box is Windows' own, since Qt may be what failed
        ctypes.windll.user32.MessageBoxW(None, str(message), "entropy-gui", _WARNING_ICON)
        return status
    with suppress(OSError):
        print(f"entropy-gui: {message}", file=sys.stderr)
    return status


def _drop_output() -> None:
    """Discard unwritten output, which Python would otherwise try to write again at exit."""
    with suppress(OSError, io.UnsupportedOperation):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def run(argv: Sequence[str] | None) -> int:
    _prepare_streams()
    try:
        return _run(argv)
    except UserError as error:
        return _fail(error, 2 if isinstance(error, UsageError) else 1)
    except MemoryError:
        return _fail(_("There is not enough memory for this."))
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        _drop_output()
        return 0
    except OSError as error:  # files turn theirs into a UserError, so this is the output's
        _drop_output()
        return _fail(_("The output cannot be written: {reason}.", reason=error.strerror or error))
