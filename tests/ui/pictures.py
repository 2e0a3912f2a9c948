"""Take the manual's walks in the window, check the figures that they quote, and make their pictures in assets/.

The suite leaves this file out. Run it with `python3 run.py test tests/ui/pictures.py`.
"""

import os
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from entropy_gui._i18n import _
from entropy_gui._lessons.examples import EXAMPLES

ASSETS = Path(__file__).parents[2] / "assets"
STEP_MS, PAUSE_MS = 160, 1800

# A lecture sizes its type by the screen, and the default off-screen one is tiny.
os.environ.update(QT_QPA_PLATFORM="offscreen:configfile=tests/ui/pictures_screen.json", QT_SCALE_FACTOR="1.5")


@pytest.fixture
def small_yardstick():
    """Leave the forest at its real size, which the other tests of the window reduce."""


def photograph(ui):
    ui.settle()
    return Image.fromqpixmap(ui.window.grab()).convert("RGB")


def with_palette(image):
    """Return the image in 256 colours, which takes a third of the space."""
    return image.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1, dither=Image.Dither.NONE)


def save(ui, name, *quoted):
    with_palette(photograph(ui)).save(ASSETS / f"{name}.png", optimize=True)
    assert [text for text in quoted if not ui.shows(text)] == []


def drag_the_cut(ui, suffix):
    """Film the cut on its way to the best place and back."""
    frames, durations = [], []
    ui.hold(ui.stage, ui.at(8.5))
    for start, end in ((8.5, 1.5), (1.5, 3.5), (3.5, 8.5)):
        for value in np.linspace(start, end, int(abs(end - start) * 2) + 1)[1:]:
            ui.hover(ui.stage, ui.at(value))
            frames.append(photograph(ui))
            durations.append(PAUSE_MS if value == end == 3.5 else STEP_MS)
    ui.release(ui.stage, ui.at(8.5))
    palette = with_palette(frames[durations.index(PAUSE_MS)])  # with one palette, a frame stores only what changed
    first, *others = [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames]
    first.save(ASSETS / f"strip{suffix}.gif", save_all=True, append_images=others, duration=durations, loop=0)


def work_a_tree(ui, example, best_gain, suffix):
    ui.window.documents.open_example(EXAMPLES[example])
    ui.settle()
    ui.menu(_("Tree"), _("Work the whole tree"), "ID3")
    save(ui, f"study-tree{suffix}", best_gain)
    ui.keys("Ctrl+W")


def test_study(ui):
    drag_the_cut(ui, "")
    ui.lessons("3.")
    ui.type("4/5*0.8113")
    save(ui, "study-lesson", "0.6490")
    ui.keys("Ctrl+W")
    work_a_tree(ui, "tennis", "0.2467", "")
    ui.window.documents.open_example(EXAMPLES["penguins"])
    ui.settle()
    ui.keys("3", *["T"] * 6)
    save(ui, "study-forest")


def test_lecture(ui):
    ui.window.documents.open_lecture()
    ui.settle()
    player = ui.window.documents.scenes
    player.show(player.scenes[13])
    save(ui, "lecture-scenes")
    player.show(player.scenes[8])
    ui.keys("F5")
    ui.keys("PgDown", "PgDown", "PgDown")
    save(ui, "lecture-class", "9/19")


def test_own_table(ui):
    ui.open(ASSETS / "sample.csv")
    ui.keys("6")
    save(ui, "table-columns", "8.0%", "could be chance")
    ui.keys("1")
    ui.click_feature("Monthly charge")
    ui.press("Shake")
    save(ui, "table-shake", "87%")
    ui.keys("Esc")
    ui.press("Right size")
    save(ui, "table-tree", "82%", "29%", "79%")


def test_in_chinese(ui):
    ui.keys("Ctrl+L")
    drag_the_cut(ui, "-zh")
    work_a_tree(ui, "watermelon-2", "0.3806", "-zh")
    ui.window.documents.open_example(EXAMPLES["penguins"])
    ui.settle()
    ui.explore()
    ui.press(_("Right size"))
    save(ui, "table-tree-zh")
