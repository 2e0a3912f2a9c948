"""Read lessons as TOML files: the built-in ones and a teacher's own. docs/teaching.md gives the format."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path

from entropy_gui._errors import UserError
from entropy_gui._files.settings.values import as_text, shortened, whole_number
from entropy_gui._frozen import Frozen, replace
from entropy_gui._home import home
from entropy_gui._i18n import _, language
from entropy_gui._lessons.keys import SLIPS, Toml, flag_of, reading_key
from entropy_gui._lessons.scene_keys import SCENE_KEYS, data_of, scene_of
from entropy_gui._lessons.steps import Choice, Control, LessonStep, Mistake, Words

_STEP_KEYS = SCENE_KEYS | {"say", "hint", "praise", "answer", "choices", "goal", "mistakes", "solution", "controls"}
_STEP_KEYS |= {"headline", "headline_is", "working_lines", "added"}


def own_folder() -> Path:
    return home() / "lessons"


def _in_order(folder: Path) -> list[Path]:
    """Return the lessons of a folder in order of name, with 10 after 9."""
    return sorted(folder.glob("*.toml"), key=lambda path: re.sub(r"\d+", lambda digits: digits[0].zfill(9), path.name))


def built_in_paths() -> list[Path]:
    return _in_order(Path(str(files(__package__))) / "lessons")


def lesson_paths() -> list[Path]:
    return [*built_in_paths(), *_in_order(own_folder())]


@contextmanager
def _blaming(path: Path, step: int | None = None) -> Iterator[None]:
    """Report whatever goes wrong inside as a slip in this lesson, and in this step if one is given."""
    headline = _("The lesson “{name}” cannot be used.", name=path.name)
    if step is not None:
        headline = _("Step {step} of the lesson “{name}” cannot be used.", step=step, name=path.name)
    try:
        yield
    except UserError as error:
        raise UserError(headline, str(error)) from error
    except (OSError, *SLIPS) as error:
        detail = str(error) if isinstance(error, OSError | tomllib.TOMLDecodeError) else shortened(str(error))
        raise UserError(headline, _("Wrong or missing: {detail}", detail=detail)) from error


def _words(given: str | Mapping[str, str]) -> Words:
    """Return a text that follows the language: through the catalog, or as given in {en = …, zh = …}."""
    if isinstance(given, str):
        return lambda: _(given)
    first = next(iter(given.values()))
    return lambda: str(given.get(language(), first))


def _read(path: Path) -> Toml:
    return tomllib.loads(path.read_text(encoding="utf-8-sig"))


def outline(path: Path) -> tuple[str, list[bool]]:
    """Return the title, and whether each step was added later. A broken lesson goes by its file name."""
    try:
        with _blaming(path):
            given = _read(path)
            return _words(given["title"])(), [flag_of(step, "added") for step in given["step"]]
    except UserError:
        return path.name, []


def titles(path: Path) -> list[str]:
    """Return a lesson's title in each language that it is written in."""
    try:
        with _blaming(path):
            title = _read(path)["title"]
    except UserError:
        return []
    return [str(each) for each in title.values()] if isinstance(title, dict) else [str(title)]


def _with_controls(given: Toml, earlier: frozenset[Control] | None) -> frozenset[Control] | None:
    """Add the controls that are listed here to those that were introduced earlier."""
    return frozenset(map(Control, given["controls"])).union(earlier or ()) if "controls" in given else earlier


def _choice(given: Toml) -> Choice:
    return Choice(_words(given["text"]), given["right_if"], _words(given.get("reply", "")))


def _working_lines(given: Toml) -> int | None:
    if "working_lines" not in given:
        return None
    with reading_key("working_lines"):
        return whole_number(as_text(given["working_lines"]))


def _step(given: Toml, folder: Path, controls: frozenset[Control] | None) -> LessonStep:
    if unknown := (set(given) - _STEP_KEYS) | (set(given.get("solution", {})) - SCENE_KEYS):
        raise ValueError(", ".join(sorted(unknown)))
    if sum(key in given for key in ("answer", "choices", "goal")) != 1:
        raise ValueError("answer / choices / goal")
    base = data_of(given, folder)
    scene = scene_of(given, base)
    solved = scene_of({**given, **given["solution"]}, base) if "solution" in given else scene
    return LessonStep(
        say=_words(given["say"]),
        hint=_words(given.get("hint", "")),
        praise=_words(given["praise"]),
        scene=scene,
        solved=replace(solved, sandbox=replace(solved.sandbox, hidden=False)),
        answer=str(given.get("answer", "")),
        choices=tuple(_choice(each) for each in given.get("choices", ())),
        goal=given.get("goal", ""),
        mistakes=tuple(Mistake(str(each["is"]), _words(each["reply"])) for each in given.get("mistakes", ())),
        controls=controls,
        headline=_words(given.get("headline", "")),
        headline_is=str(given.get("headline_is", "")),
        working_lines=_working_lines(given),
        added=flag_of(given, "added"),
    )


def _try_out(step: LessonStep) -> None:
    """Evaluate every formula, so that a slip shows when the lesson is opened and not half-way through a class."""
    asked = step.quantities()
    formulas = [step.answer, *(each.formula for each in step.mistakes), *(each.right_if for each in step.choices)]
    replies = [each.reply for each in step.mistakes] + [each.reply for each in step.choices]
    for formula in filter(None, formulas):
        asked.value(formula)
    for words in (step.say, step.headline, step.hint, step.praise, *replies):
        step.words(words)
    if step.headline_is:
        asked.text(step.headline_is)
    if step.choices and not any(asked.value(choice.right_if) for choice in step.choices):
        raise ValueError("right_if")
    if step.goal and not step.quantities(step.solved).value(step.goal):
        raise ValueError("solution")


class Lesson(Frozen):
    key: str
    title: Words
    steps: tuple[LessonStep, ...]

    @classmethod
    def read(cls, path: Path) -> "Lesson":
        with _blaming(path):
            given = _read(path)
            title, listed = _words(given["title"]), given["step"]
            if not isinstance(listed, list) or not listed:
                raise ValueError("[[step]]")
            controls = _with_controls(given, None)
        steps, is_built_in = [], path in built_in_paths()
        for number, each in enumerate(listed, 1):
            with _blaming(path, number):
                controls = _with_controls(each, controls)
                steps.append(_step(each, path.parent, controls))
                if not is_built_in:  # the tests try those out, and the one on forests takes seconds
                    _try_out(steps[-1])
        return cls(path.stem, title, tuple(steps))
