"""Draw the exports that need Qt: the pictures of the views, and the handouts."""

from entropy_gui._files.export.formats import HANDOUTS
from entropy_gui._files.export.writers import Subject
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._ui.export.handout import handout
from entropy_gui._ui.views.registry import picture_of


def draw(name: str, subject: Subject) -> bytes:
    """Return a view's picture or a handout, as the content of a PNG, SVG or PDF file."""
    if name in HANDOUTS:
        picture = handout(subject.scenes, name == "handout-answers", subject.safe, subject.progress)
    else:
        picture = picture_of(name, Analysis(subject.sandbox), subject.view, subject.safe)
    return picture.encoded(subject.suffix)
