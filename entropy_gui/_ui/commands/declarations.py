"""Every command of the window: its words, its keys, what it does, and when it applies."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from entropy_gui._i18n import LANGUAGE_NAMES, _, language
from entropy_gui._sandbox.data.table import Source
from entropy_gui._sandbox.edits import cut_edits, lab, mark_edits, tree_edits
from entropy_gui._sandbox.history import History
from entropy_gui._sandbox.state import Edits, Lab, Sandbox, Stage
from entropy_gui._sandbox.text.working import score_name
from entropy_gui._scoring.scores import Score
from entropy_gui._ui.commands import operations as do
from entropy_gui._ui.commands.actions import Command
from entropy_gui._ui.session.controller import Controller
from entropy_gui._ui.widgets import dialogs
from entropy_gui._version import __version__

if TYPE_CHECKING:
    from entropy_gui._ui.main_window import Window


def _file(w: "Window") -> dict[str, Command]:
    files = w.documents

    def source() -> Source | None:
        return w.controller.sandbox.table.source

    return {
        "open": Command(
            _("Open…"), files.choose_file, ("Ctrl+O",), tip=_("Open a CSV file, a workbook or a saved sandbox")
        ),
        "paste": Command(_("Paste a table"), files.paste, ("Ctrl+V",)),
        "reload": Command(
            _("Reload"), lambda: files.reread(source() or Source()), ("Ctrl+R",), lambda: (source() or Source()).path
        ),
        "import": Command(_("Import settings…"), w.show_import, ("Ctrl+I",), source),
        "blank_strip": Command(_("Blank strip"), lambda: files.open_strip("")),
        "random_strip": Command(_("Random strip"), lambda: files.open_strip(None), ("Ctrl+N",)),
        "typed_strip": Command(_("Typed strip…"), files.type_strip, ("Ctrl+T",)),
        "save": Command(_("Save"), files.save, ("Ctrl+S",)),
        "save_as": Command(_("Save as…"), lambda: files.save(ask=True), ("Ctrl+Shift+S",)),
        "copy_picture": Command(
            _("Copy the picture"), lambda: w.exporting.copy(w.controller.view.stage.value), ("Ctrl+C",)
        ),
        "quit": Command(_("Quit"), w.close, ("Ctrl+Q",)),
    }


def _edit(c: Controller) -> dict[str, Command]:
    def selected() -> int:
        return len(c.selection)

    return {
        "undo": Command(_("Undo"), lambda: c.travel(History.undo), ("Ctrl+Z",), lambda: c.document.history.past),
        "redo": Command(
            _("Redo"), lambda: c.travel(History.redo), ("Ctrl+Shift+Z", "Ctrl+Y"), lambda: c.document.history.future
        ),
        "flip": Command(
            _("Flip selected marks"), lambda: c.edit(mark_edits.set_class, c.selection.tolist()), ("F",), selected
        ),
        "delete": Command(
            _("Delete the marks, or the cut"), partial(do.delete, c), ("Del",), lambda: selected() or c.analysis.cuts
        ),
        "delete_marks": Command(_("Delete selected marks"), partial(do.delete_marks, c), enabled=selected),
        "place": Command(_("Add marks, or the next class"), partial(do.place_next_class, c), ("A",)),
        "nudge_left": Command(_("Move the mark left"), partial(do.nudge_mark, c, -1), (",",), lambda: selected() == 1),
        "nudge_right": Command(_("Move the mark right"), partial(do.nudge_mark, c, 1), (".",), lambda: selected() == 1),
        "next_row": Command(
            _("Select the next row"), partial(do.step_row, c, 1), ("R",), lambda: c.analysis.node_data.size
        ),
        "previous_row": Command(
            _("Select the previous row"), partial(do.step_row, c, -1), ("Shift+R",), lambda: c.analysis.node_data.size
        ),
        "revert": Command(
            _("Revert all edits"), lambda: c.edit(mark_edits.revert), enabled=lambda: c.sandbox.edits != Edits()
        ),
    }


def _cuts(w: "Window") -> dict[str, Command]:
    c = w.controller

    def can_cut() -> bool:
        return c.analysis.line is not None and c.analysis.line.separates and not c.sandbox.hidden

    def can_group() -> bool:
        return c.analysis.line is None and c.analysis.profile.separates

    return {
        "add_cut": Command(
            _("Add cut"),
            lambda: c.edit(cut_edits.add_cut),
            ("N",),
            lambda: c.analysis.line and c.analysis.line.separates,
        ),
        "remove_cut": Command(_("Remove cut"), lambda: c.edit(cut_edits.remove_cut), enabled=lambda: c.analysis.cuts),
        "type_cut": Command(_("Type the cut's value…"), w.type_cut, ("V",), lambda: c.analysis.cuts),
        "next_cut": Command(
            _("Select the next cut"), lambda: c.go(cut_edits.select_next_cut), ("C",), lambda: len(c.analysis.cuts) > 1
        ),
        "left": Command(_("Previous gap, block or node"), partial(w.step_sideways, -1, False), ("Left",)),
        "right": Command(_("Next gap, block or node"), partial(w.step_sideways, 1, False), ("Right",)),
        "far_left": Command(_("Previous boundary; move block"), partial(w.step_sideways, -1, True), ("Shift+Left",)),
        "far_right": Command(_("Next boundary; move block"), partial(w.step_sideways, 1, True), ("Shift+Right",)),
        "up": Command(_("Previous feature; bar up"), partial(do.step_upright, c, 1, False), ("Up",)),
        "down": Command(_("Next feature; bar down"), partial(do.step_upright, c, -1, False), ("Down",)),
        "best_cut": Command(
            _("Best cut"),
            w.go_to_best,
            ("B",),
            lambda: can_cut() and c.analysis.best,
            tip=_("Move the selected cut to the best boundary"),
        ),
        "best_k": Command(_("Best k cuts"), partial(do.best_k, c), ("K",), can_cut),
        "mdl": Command(_("Cut while it pays (MDL)"), partial(do.cut_by_mdl, c), ("M",), can_cut),
        "best_groups": Command(
            _("Best two groups"),
            lambda: c.explain(cut_edits.group_in_two),
            ("Shift+B",),
            lambda: can_group() and not c.sandbox.hidden,
        ),
        "join": Command(
            _("Join the block with the next"),
            partial(do.join_with_next, c),
            ("J",),
            lambda: can_group() and c.analysis.block_count > 1,
        ),
        "ungroup": Command(_("One block per value"), lambda: c.edit(cut_edits.set_groups, []), ("U",), can_group),
        "order": Command(_("Order values by class"), lambda: c.edit(cut_edits.order_by_class), enabled=can_group),
        "next_score": Command(_("Next score"), partial(do.next_score, c), ("Shift+S",)),
    } | {
        score.value: Command(score_name(score), partial(c.edit, replace, score=score), checked=partial(_uses, c, score))
        for score in Score
    }


def _uses(c: Controller, score: Score) -> bool:
    return c.sandbox.score is score


def _tree(c: Controller) -> dict[str, Command]:
    return {
        "split": Command(
            _("Split here"),
            partial(do.split_here, c),
            ("S",),
            lambda: c.analysis.block_count > 1 and not c.analysis.is_branching,
            tip=_("Turn these blocks into branches of the tree"),
        ),
        "grow": Command(
            _("Grow one step"), partial(do.grow, c, None), ("G",), tip=_("Split every mixed leaf on its best feature")
        ),
        "prune": Command(
            _("Prune"),
            lambda: c.edit(tree_edits.prune, c.sandbox.path),
            ("P",),
            lambda: c.sandbox.node.split,
            tip=_("Remove the branches below the current node"),
        ),
        "parent": Command(_("Go up"), lambda: c.enter(c.sandbox.path[:-1]), ("Backspace",), lambda: c.sandbox.path),
        "next_node": Command(
            _("Enter the next node"), partial(do.step_node, c, 1), ("E",), lambda: c.sandbox.root.split
        ),
    }


def _lab(c: Controller) -> dict[str, Command]:
    def bag() -> Lab:
        return c.sandbox.lab

    def in_lab() -> bool:
        return c.view.stage is Stage.LAB

    def resize(by: int) -> None:
        do.edit_lab(c, lab.set_outcomes(bag(), len(bag().counts) + by))

    return {
        "to_lab": Command(
            _("Send the block to the lab"), lambda: do.send_block(c, c.lit), ("L",), lambda: c.analysis.node_data.size
        ),
        "more_outcomes": Command(
            _("One more class in the bag"),
            partial(resize, 1),
            ("]",),
            lambda: in_lab() and len(bag().counts) < lab.MOST_OUTCOMES,
        ),
        "fewer_outcomes": Command(
            _("One class fewer"), partial(resize, -1), ("[",), lambda: in_lab() and len(bag().counts) > 2
        ),
        "predict": Command(
            _("Prediction"),
            lambda: do.edit_lab(c, lab.set_predicting(bag(), not bag().prediction)),
            ("Q",),
            in_lab,
            lambda: bag().prediction,
        ),
        "predict_more": Command(_("Prediction up"), partial(do.step_upright, c, 1, True), ("Shift+Up",), in_lab),
        "predict_less": Command(_("Prediction down"), partial(do.step_upright, c, -1, True), ("Shift+Down",), in_lab),
        "nats": Command(
            _("Nats"),
            lambda: do.edit_lab(c, replace(bag(), nats=not bag().nats)),
            ("Shift+N",),
            in_lab,
            lambda: bag().nats,
            _("Natural logarithms instead of bits"),
        ),
    }


def _toggled_hiding(sandbox: Sandbox) -> Sandbox:
    return cut_edits.reveal(sandbox) if sandbox.hidden else replace(sandbox, hidden=True)


def _view(w: "Window") -> dict[str, Command]:
    c, liked = w.controller, w.preferences

    def stage(shown: Stage, text: str, key: str) -> Command:
        return Command(text, lambda: c.set_view(stage=shown), (key,), checked=lambda: c.view.stage is shown)

    def theme(name: str, text: str) -> Command:
        return Command(text, lambda: w.prefer(theme=name), checked=lambda: liked.theme == name)

    def zoomable() -> bool:
        return c.view.stage is not Stage.LAB

    other = "en" if language() == "zh" else "zh"
    return {
        "strip": stage(Stage.STRIP, _("Strip"), "1"),
        "tree": stage(Stage.TREE, _("Tree"), "2"),
        "lab": stage(Stage.LAB, _("Entropy lab"), "3"),
        "even": Command(
            _("Even spacing"),
            lambda: c.set_view(even=not c.view.even, zoom=(0.0, 1.0)),
            ("O",),
            lambda: c.analysis.line,
            lambda: c.view.even,
            _("Space the values evenly, in their order, instead of to scale"),
        ),
        "zoom_in": Command(_("Zoom in"), partial(w.zoom, 0.6), ("+", "="), zoomable),
        "zoom_out": Command(_("Zoom out"), partial(w.zoom, 1 / 0.6), ("-",), zoomable),
        "fit": Command(_("Fit"), partial(w.zoom, None), ("0",), zoomable, tip=_("Zoom out to show everything")),
        "hide": Command(_("Hide answers"), lambda: c.go(_toggled_hiding), ("H",), checked=lambda: c.sandbox.hidden),
        "present": Command(_("Lecture mode"), lambda: w.present(not w.lecture), ("F5",)),
        "larger": Command(
            _("Larger type in a lecture"), partial(w.resize_lecture, 0.1), ("Ctrl++", "Ctrl+="), lambda: w.lecture
        ),
        "smaller": Command(
            _("Smaller type in a lecture"), partial(w.resize_lecture, -0.1), ("Ctrl+-",), lambda: w.lecture
        ),
        "escape": Command(_("Stop, deselect or leave"), w.escape, ("Esc",)),
        "other_language": Command(LANGUAGE_NAMES[other], lambda: w.prefer(language=other), ("Ctrl+L",)),
        "system_theme": theme("", _("Follow the system")),
        "light": theme("light", _("Light theme")),
        "dark": theme("dark", _("Dark theme")),
        "safe_colours": Command(
            _("Colour-blind-safe colours"),
            lambda: w.prefer(safe_colours=not liked.safe_colours),
            checked=lambda: liked.safe_colours,
        ),
    }


def _learn(w: "Window") -> dict[str, Command]:
    teaching = w.teaching
    about = _("entropy-gui {version}, under the MIT licence. It uses no network.", version=__version__)
    return {
        "practice": Command(_("Practice"), lambda: teaching.start(None)),
        "page_down": Command(
            _("Show the answer, then go on"),
            teaching.page_down,
            ("PgDown",),
            lambda: teaching.step or w.controller.sandbox.hidden,
        ),
        "page_up": Command(_("Previous step"), teaching.back, ("PgUp",), lambda: teaching.step),
        "leave": Command(_("Leave the lesson"), teaching.leave, ("Ctrl+W",), lambda: teaching.step),
        "lesson_menu": Command(_("Choose a lesson or an example"), w.show_lesson_menu, ("F2",)),
        "keys": Command(_("Keys"), w.show_shortcuts, ("F1", "?")),
        "about": Command(_("About entropy-gui"), lambda: dialogs.tell(w, about)),
    }


def commands(w: "Window") -> dict[str, Command]:
    c = w.controller
    topics = {
        _("Cuts"): _cuts(w), _("Tree"): _tree(c), _("View"): _view(w), _("Learn"): _learn(w),
        _("Entropy lab"): _lab(c), _("Edit"): _edit(c), _("File"): _file(w),
    }  # fmt: skip
    return {name: replace(command, topic=topic) for topic, own in topics.items() for name, command in own.items()}
