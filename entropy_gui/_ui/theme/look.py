"""Define the colours, fonts and scale of the window and its pictures."""

import sys
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetricsF

from entropy_gui._i18n import language
from entropy_gui._scoring.arrays import Sums


class _Shades(NamedTuple):
    light: str
    dark: str


_COLOURS = {
    "page": _Shades("#f1f3f6", "#12161d"),
    "card": _Shades("#ffffff", "#1c222c"),
    "rule": _Shades("#dde1e7", "#333c4a"),
    "ink": _Shades("#1b2430", "#e9edf3"),
    "soft": _Shades("#5b6678", "#a0abbc"),
    "faint": _Shades("#a9b1be", "#5f6a7b"),
    "accent": _Shades("#2457d6", "#7ba4ff"),
    "wash": _Shades("#e6edfd", "#25324e"),
    "best": _Shades("#a8660a", "#f0b64f"),
    "high": _Shades("#d9600f", "#ff9a4d"),  # the upper end of a measured target; accent is the lower
    "notice": _Shades("#fdf5e3", "#38301d"),
    "alarm": _Shades("#fdeceb", "#462626"),
}
_LIGHT_CLASS_COLOURS = ("#d3332b", "#12895a", "#7a4fd0", "#0e8aa8", "#c2418f", "#7d8410", "#8a5a3c", "#53657d")
_DARK_CLASS_COLOURS = ("#ff7168", "#3fcb8f", "#b596ff", "#4cc7e4", "#f585c6", "#c3cb4e", "#d3a07e", "#a5b6cd")
# After Okabe and Ito, with the yellow darkened for a white ground.
_LIGHT_SAFE_COLOURS = ("#d55e00", "#0072b2", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#222222", "#8f8500")
_DARK_SAFE_COLOURS = ("#f07a1e", "#56b4e9", "#1fc297", "#e49cc4", "#f0e442", "#3d8fd1", "#f2f2f2", "#e6b24d")
_CHINESE_FAMILIES = ("PingFang SC", "Microsoft YaHei UI", "Noto Sans CJK SC", "WenQuanYi Micro Hei")


def mix(ground: QColor, colour: QColor, share: float) -> QColor:
    start, end = (ground.red(), ground.green(), ground.blue()), (colour.red(), colour.green(), colour.blue())
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return QColor(red, green, blue)


@dataclass(frozen=True)
class Look:
    dark: bool = False
    safe: bool = False  # the colour-blind-safe palette
    scale: float = 1.0  # above 1 in lecture mode

    def colour(self, name: str) -> QColor:
        return QColor(self.code(name))

    def code(self, name: str) -> str:
        shades = _COLOURS[name]
        return shades.dark if self.dark else shades.light

    def mark_colour(self, mark: int) -> QColor:
        if mark < 0:
            return self.colour("accent")
        if self.safe:
            named = _DARK_SAFE_COLOURS if self.dark else _LIGHT_SAFE_COLOURS
        else:
            named = _DARK_CLASS_COLOURS if self.dark else _LIGHT_CLASS_COLOURS
        if mark < len(named):
            return QColor(named[mark])
        return QColor.fromHsvF(
            mark * 0.618 % 1, 0.5 if self.dark else 0.75, 0.95 if self.dark else 0.55 + mark % 3 / 10
        )

    @cached_property
    def neutral(self) -> QColor:
        return mix(self.colour("card"), self.colour("page"), 0.65)

    def tint(self, counts: Sums, marks: tuple[int, ...]) -> QColor:
        """Return a block's background. The purer the block, the more it has of its majority's colour."""
        if len(counts) < 2:
            return self.neutral
        weights = counts.tolist()
        second, first = sorted(weights)[-2:]
        pure = mix(self.colour("card"), self.mark_colour(marks[weights.index(first)]), 0.12)
        return mix(self.neutral, pure, (first - second) / (sum(weights) or 1))

    def px(self, size: float) -> int:
        return round(size * self.scale)


@cache
def _families() -> list[str]:
    system = QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont).family()
    # Many Linux systems default to DejaVu Sans, which is very wide.
    first = ["Noto Sans"] if sys.platform == "linux" and QFontDatabase.hasFamily("Noto Sans") else [system]
    return first + [family for family in _CHINESE_FAMILIES if QFontDatabase.hasFamily(family)]


def font(size: int, bold: bool = False) -> QFont:
    return _font(size, bold, language())


@cache
def _font(size: int, bold: bool, language_code: str) -> QFont:
    made = QFont()
    if language_code == "en":  # where a Chinese font draws English, its quotation marks would be as wide as characters
        made.setFeature(QFont.Tag("pwid"), 1)
    made.setFamilies(_families())
    made.setPixelSize(size)
    made.setBold(bold)
    made.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)  # widths then scale with the picture
    return made


def metrics(size: int, bold: bool = False) -> QFontMetricsF:
    return _metrics(size, bold, language())


@cache
def _metrics(size: int, bold: bool, language_code: str) -> QFontMetricsF:
    return QFontMetricsF(_font(size, bold, language_code))
