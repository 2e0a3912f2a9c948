"""Lessons as TOML files: the built-in ones and a teacher's own. docs/lessons.md gives the format."""

import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from importlib.resources import files
from pathlib import Path
from typing import Any

from entropy_gui._errors import UserError
from entropy_gui._files.opening import open_source
from entropy_gui._home import home
from entropy_gui._i18n import _, language
from entropy_gui._lessons.examples import EXAMPLES
from entropy_gui._lessons.steps import Choice, Mistake, Scene, Step, Words
from entropy_gui._sandbox.data.table import Source
from entropy_gui._sandbox.edits import cut_edits, tree_edits
from entropy_gui._sandbox.edits.lab import MOST_OUTCOMES
from entropy_gui._sandbox.edits.setting_edits import set_score
from entropy_gui._sandbox.edits.strips import opening_strip, typed_strip
from entropy_gui._sandbox.edits.table_edits import find_column
from entropy_gui._sandbox.state import Lab, Sandbox, Stage, View

Toml = Mapping[str, Any]
_SCENE_KEYS = {"strip", "example", "file", "feature", "cuts", "score", "split", "grow", "bag", "prediction", "nats"}
_SCENE_KEYS |= {"stage", "hide", "select"}
_STEP_KEYS = _SCENE_KEYS | {"say", "hint", "praise", "answer", "choices", "goal", "mistakes", "solution"}


def own_folder() -> Path:
    return home() / "lessons"


def lesson_paths() -> list[Path]:
    built_in = Path(str(files(__package__))) / "lessons"
    return [*sorted(built_in.glob("*.toml")), *sorted(own_folder().glob("*.toml"))]


@contextmanager
def _blaming(path: Path, step: int | None = None) -> Iterator[None]:
    try:
        yield
    except (UserError, OSError, ValueError, LookupError, TypeError, AttributeError, StopIteration) as error:
        headline = _("The lesson “{name}” cannot be used.", name=path.name)
        if step is not None:
            headline = _("Step {step} of the lesson “{name}” cannot be used.", step=step, name=path.name)
        raise UserError(headline, _("Wrong or missing: {detail}", detail=str(error) or "right_if")) from error


def _words(given: str | Mapping[str, str]) -> Words:
    """Plain text goes through the catalog; a teacher may give {en = …, zh = …} instead."""
    if isinstance(given, str):
        return lambda: _(given)
    first = next(iter(given.values()))
    return lambda: str(given.get(language(), first))


def _read(path: Path) -> Toml:
    return tomllib.loads(path.read_text(encoding="utf-8-sig"))


def outline(path: Path) -> tuple[str, int]:
    """The title and the number of steps. A broken lesson goes by its file name, and says why when it is started."""
    try:
        with _blaming(path):
            given = _read(path)
            return _words(given["title"])(), len(given["step"])
    except UserError:
        return path.name, 0


def _base(given: Toml, folder: Path) -> Sandbox:
    if "file" in given:
        return open_source(Source(str(folder / given["file"])))[0]
    if "example" in given:
        return EXAMPLES[given["example"]].open()
    return typed_strip(given["strip"]) if "strip" in given else opening_strip()


def _scene(given: Toml, sandbox: Sandbox) -> Scene:
    sandbox = replace(set_score(sandbox, given.get("score", "gain")), hidden=bool(given.get("hide")))
    if "split" in given:
        sandbox = tree_edits.split_here(cut_edits.show_feature(sandbox, find_column(sandbox.table, given["split"])))
    if "grow" in given:
        sandbox = tree_edits.grow(sandbox, int(given["grow"]))[0]
    if "feature" in given:
        sandbox = cut_edits.show_feature(sandbox, find_column(sandbox.table, given["feature"]))
    if "cuts" in given:
        sandbox = cut_edits.set_cuts(sandbox, given["cuts"])
    if "bag" in given:
        counts, prediction = tuple(map(int, given["bag"])), tuple(map(float, given.get("prediction", ())))
        if not (2 <= len(counts) <= MOST_OUTCOMES and min(counts) >= 0 < sum(counts)) or len(prediction) not in (
            0,
            len(counts),
        ):
            raise ValueError("bag, prediction")
        true_label = counts.index(max(counts)) if prediction else 0
        sandbox = replace(sandbox, lab=Lab(counts, (), prediction, true_label, bool(given.get("nats"))))
        if not given.keys() & {"strip", "example", "file", "cuts"}:
            sandbox = cut_edits.set_cuts(sandbox, [])  # the lab then shows nothing of the strip
    stage = given.get("stage", "lab" if "bag" in given else "strip")
    view = View(tree_below=True) if stage == "strip and tree" else View(Stage(stage))
    return Scene(sandbox, view, int(given.get("select", 0)))


def _step(given: Toml, folder: Path) -> Step:
    if unknown := (set(given) - _STEP_KEYS) | (set(given.get("solution", {})) - _SCENE_KEYS):
        raise ValueError(", ".join(sorted(unknown)))
    if sum(key in given for key in ("answer", "choices", "goal")) != 1:
        raise ValueError("answer / choices / goal")
    base = _base(given, folder)
    scene = _scene(given, base)
    solved = _scene({**given, **given["solution"]}, base) if "solution" in given else scene
    step = Step(
        _words(given["say"]),
        _words(given.get("hint", "")),
        _words(given["praise"]),
        scene,
        replace(solved, sandbox=replace(solved.sandbox, hidden=False)),
        str(given.get("answer", "")),
        tuple(Choice(_words(c["text"]), c["right_if"], _words(c.get("reply", ""))) for c in given.get("choices", ())),
        given.get("goal", ""),
        tuple(Mistake(str(m["is"]), _words(m["reply"])) for m in given.get("mistakes", ())),
    )
    _try_out(step)
    return step


def _try_out(step: Step) -> None:
    """So that a slip in a lesson shows when it is opened, not half-way through a class."""
    asked = step.scene.quantities()
    for formula in filter(
        None, [step.answer, *(m.formula for m in step.mistakes), *(c.right_if for c in step.choices)]
    ):
        asked.value(formula)
    for words in [
        step.say,
        step.hint,
        step.praise,
        *(m.reply for m in step.mistakes),
        *(c.reply for c in step.choices),
    ]:
        step.words(words)
    if step.choices:
        step.right_choice()
    if step.goal and not step.solved.quantities().value(step.goal):
        raise ValueError("solution")


@dataclass(frozen=True)
class Lesson:
    key: str
    title: Words
    steps: tuple[Step, ...]

    @classmethod
    def read(cls, path: Path) -> "Lesson":
        with _blaming(path):
            given = _read(path)
            title, listed = _words(given["title"]), [given["step"][0], *given["step"][1:]]
        steps = []
        for number, each in enumerate(listed, 1):
            with _blaming(path, number):
                steps.append(_step(each, path.parent))
        return cls(path.stem, title, tuple(steps))
