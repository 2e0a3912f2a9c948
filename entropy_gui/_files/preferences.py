"""Remember preferences between runs, in one JSON file that needs no Qt to read."""

import json
import logging
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import get_args

from entropy_gui._errors import UserError
from entropy_gui._files.atomic import replacing
from entropy_gui._home import home

_RECENT_FILES = 8
_log = logging.getLogger(__name__)


@dataclass
class Preferences:
    language: str = ""  # empty follows the system, as does an empty theme
    theme: str = ""
    safe_colours: bool = False
    lecture_size: float = 1.0
    geometry: str = ""
    splitters: dict[str, str] = field(default_factory=dict)
    recent: list[str] = field(default_factory=list)
    lesson_steps: dict[str, int] = field(
        default_factory=dict
    )  # how many steps were passed, where no outcomes were kept
    lesson_outcomes: dict[str, str] = field(default_factory=dict)  # whether each step was solved or only shown
    practice_tried: dict[str, int] = field(default_factory=dict)  # by kind of problem
    practice_right: dict[str, int] = field(default_factory=dict)
    practice_missed: list[str] = field(default_factory=list)

    @classmethod
    def load(cls) -> "Preferences":
        """Read the stored preferences. Whatever is missing or damaged keeps its default."""
        preferences = cls()
        try:
            stored = dict(json.loads((home() / "preferences.json").read_bytes()))
        except (OSError, ValueError, TypeError):
            return preferences
        for name, declared in ((each.name, each.type) for each in fields(cls)):
            value, item_type = stored.get(name), int if int in get_args(declared) else str
            items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
            if type(value) is type(getattr(preferences, name)) and all(isinstance(item, item_type) for item in items):
                setattr(preferences, name, value)
        return preferences

    def store(self) -> None:
        try:
            home().mkdir(parents=True, exist_ok=True)
            with replacing(home() / "preferences.json") as file:
                file.write(json.dumps(asdict(self), indent=1).encode())
        except (OSError, UserError):
            _log.warning("The preferences could not be stored", exc_info=True)

    def remember_file(self, path: Path) -> None:
        full = str(path.resolve())
        self.recent = [full, *(other for other in self.recent if other != full)][:_RECENT_FILES]
        self.store()
