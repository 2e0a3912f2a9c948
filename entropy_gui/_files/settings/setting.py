"""Define what a setting consists of, and the three functions that declare one: `option`, `repeated` and `flag`.

Each of them makes a field of a dataclass, and keeps the `Setting` in that field's metadata.
"""

from collections.abc import Callable, Sequence
from dataclasses import field
from enum import Enum, auto
from typing import Any, Generic, TypeVar

from entropy_gui._errors import UsageError
from entropy_gui._files.settings import values
from entropy_gui._files.settings.menu_entries import MenuEntry
from entropy_gui._frozen import Frozen
from entropy_gui._i18n import _
from entropy_gui._sandbox.data.table import Table
from entropy_gui._sandbox.state import Sandbox, View

T = TypeVar("T")


class Form(Enum):
    """The form is how a setting is written on the command line."""

    SINGLE = auto()  # --grow 3
    LIST = auto()  # --cuts 3.5,8.5; Python and lessons may give a list
    REPEATED = auto()  # --ignore a --ignore b; Python and lessons give a list
    FLAG = auto()  # --binary; Python and lessons give true or false


class Effect(Frozen, Generic[T]):
    """An effect is what a value does. The three functions are called in this order, and any of them may be left out."""

    on_table: Callable[[Table, T], Table] | None = None  # on a newly read table, before its target is guessed
    on_sandbox: Callable[[Sandbox, T], Sandbox] | None = None  # on any sandbox, a saved one or an example too
    on_view: Callable[[Sandbox, View, T], View] | None = None  # for what changes no number


class Setting(Frozen):
    """Describe one setting.

    The function that declares it has made sure that its parts agree on the type of its value.
    """

    form: Form
    placeholder: str  # stands for the value in --help
    help: str
    read: Callable[[str], Any]  # turns text into a value, or raises UsageError
    effect: Effect[Any]
    menu: MenuEntry[Any] | None = None
    in_lessons: bool = True

    @property
    def names_a_column(self) -> bool:
        return self.read is values.column

    def value_of(self, given: object, name: str) -> object:
        """Check and convert what the user gave. An error starts with `name`, the setting as the user spelled it."""
        try:
            return self._converted(given)
        except UsageError as error:
            raise UsageError(_("{setting}: {problem}", setting=name, problem=error.headline), error.advice) from error

    def _converted(self, given: object) -> object:
        if self.form is Form.FLAG:
            return values.truth(given)
        texts = [values.as_text(item) for item in values.items_of(given)]
        if self.form is Form.REPEATED:
            return tuple(self.read(text) for text in texts)
        if self.form is Form.SINGLE and len(texts) != 1:
            raise UsageError(_("One value is needed, not a list of {n}.", n=len(texts)))
        return self.read(",".join(texts))


def option(
    placeholder: str,
    help: str,
    read: Callable[[str], T],
    effect: Effect[T] | None = None,
    menu: MenuEntry[T] | None = None,
    *,
    takes_list: bool = False,
    in_lessons: bool = True,
) -> T | None:
    """Declare a setting with one value, which is None unless it is given."""
    form = Form.LIST if takes_list else Form.SINGLE
    setting = Setting(form, placeholder, help, read, effect or Effect(), menu, in_lessons)
    return field(default=None, metadata={"setting": setting})


def repeated(
    placeholder: str, help: str, read: Callable[[str], T], effect: Effect[Sequence[T]] | None = None
) -> tuple[T, ...]:
    """Declare a setting that may be given several times. Its effect gets all the values at once."""
    setting = Setting(Form.REPEATED, placeholder, help, read, effect or Effect())
    return field(default=(), metadata={"setting": setting})


def flag(
    help: str, effect: Effect[bool] | None = None, menu: MenuEntry[bool] | None = None, *, in_lessons: bool = True
) -> bool:
    """Declare a setting that is off unless it is named."""
    setting = Setting(Form.FLAG, "", help, values.truth, effect or Effect(), menu, in_lessons)
    return field(default=False, metadata={"setting": setting})
