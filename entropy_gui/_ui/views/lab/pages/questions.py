"""Draw a game of twenty questions, and the best tree of questions."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath

from entropy_gui._i18n import _, ngettext, sentences
from entropy_gui._sandbox.data.formatting import figure
from entropy_gui._sandbox.lab import questions
from entropy_gui._sandbox.lab.bags import outcome_names, share_texts
from entropy_gui._sandbox.lab.questions import Questioning
from entropy_gui._sandbox.state import Lab
from entropy_gui._scoring.measures.huffman import Question
from entropy_gui._ui.theme.painter import CENTRE, RIGHT, Painter
from entropy_gui._ui.theme.wrapping import wrap_prose
from entropy_gui._ui.views.lab.figure import BesideBags, paint_heading

_GAME_HEIGHT, _CHIP = 104, 32
_MARK_PITCH, _SHARE_WIDTH = 14, 52


class QuestionsFigure(BesideBags):
    """The game is played on single draws. With several at once, the tree takes all the room."""

    @property
    def shows_tree(self) -> bool:
        return self.tree_is_given or not self.hidden

    @property
    def _boxes(self) -> tuple[QRectF | None, QRectF]:
        """Return the box of the game, if there is one, and that of the tree."""
        if min(self.lab.at_once, questions.most_at_once(self.lab)) > 1:
            return None, self.rest
        is_wide = self.rest.width() > 1.7 * self.rest.height()
        return self.halves(0.4 if is_wide else min(_GAME_HEIGHT / max(self.rest.height(), 1), 0.5))

    def chips(self) -> dict[int, QRectF]:
        """Return the box of each outcome that the mark could still be."""
        game, left = self._boxes[0], questions.candidates(self.lab)
        if game is None:
            return {}
        pitch = min(_CHIP + 6, game.width() / len(left))
        return {each: QRectF(game.left() + i * pitch, game.top() + 30, pitch - 6, _CHIP) for i, each in enumerate(left)}

    def after_click(self, point: QPointF) -> Lab | None:
        clicked = [outcome for outcome, box in self.chips().items() if box.contains(point)]
        if not clicked or questions.is_found(self.lab):
            return None
        return questions.toggle_in_question(self.lab, clicked[0])

    def paint_rest(self, painter: Painter, live: bool) -> None:
        game, tree = self._boxes
        if game is not None and live:
            self._paint_game(painter, game)
        if not self.shows_tree:
            return
        box = tree if live else self.rest
        paint_heading(painter, box, _("The questions that suit Q") if self.lab.prediction else _("The best questions"))
        left = questions.candidates(self.lab) if live and game is not None and self.lab.game.asked else None
        _QuestionTree(questions.questioning_of(self.lab), box.adjusted(0, 30, 0, 0), left).paint(painter)

    def _game_heading(self) -> str:
        game, is_found = self.lab.game, questions.is_found(self.lab)
        if not game.asked:
            return _("A pure bag needs no question.") if is_found else _("Is the secret mark highlighted?")
        if not is_found:
            return _("Yes. And is it highlighted now?") if game.said_yes else _("No. And is it highlighted now?")
        found = ngettext("Found with {n} question.", "Found with {n} questions.", game.asked)
        return sentences([_("Yes.") if game.said_yes else _("No."), found])

    def _game_record(self) -> str:
        """Return how the player has done so far or, before the first game is over, how to play."""
        game = self.lab.game
        if not game.rounds:
            return (
                "" if questions.is_found(self.lab) or not self.shows_hints else _("Click marks to change the question.")
            )
        return ngettext(
            "{n} game, with {average} questions on average.",
            "{n} games, with {average} questions on average.",
            game.rounds,
            average=figure(game.total_asked / game.rounds, 2),
        )

    def _paint_game(self, painter: Painter, box: QRectF) -> None:
        paint_heading(painter, box, self._game_heading())
        is_found, asked = questions.is_found(self.lab), questions.next_question(self.lab)
        for outcome, chip in self.chips().items():
            is_asked = outcome in asked and not is_found
            painter.box(chip, "wash" if is_asked else None, 6, "accent" if is_asked else "faint", 2 if is_asked else 1)
            painter.mark(outcome, chip.center().x(), chip.center().y(), min(17, chip.width() - 6))
            if is_found:
                name = outcome_names(self.lab)[outcome]
                painter.text(chip.right() + 8, chip.center().y(), name, bold=True, most=box.right() - chip.right() - 8)
        for i, line in enumerate(wrap_prose(self._game_record(), box.width(), 12)):
            painter.text(box.left(), box.top() + 76 + 16 * i, line, 12, "soft")


class _QuestionTree:
    """Lay out the tree from left to right, so that a leaf stands as far right as the number of its questions."""

    def __init__(self, questioning: Questioning, box: QRectF, possible: list[int] | None) -> None:
        """Lay the tree out. `possible` lists the outcomes that a game under way has not ruled out."""
        self._questioning, self._possible = questioning, possible
        self._shares = share_texts(questioning.chances)
        leaves = dict(questioning.tree.leaves())
        self._deepest = max(leaves.values())
        self._row = min((box.height() - 24) / len(leaves), 52)
        self._ys = {run: box.top() + (i + 0.5) * self._row for i, run in enumerate(leaves)}
        self._bottom = box.top() + len(leaves) * self._row
        self._left = box.left() + self._pill_width(questioning.tree) / 2 + 1
        room = box.right() - self._left - _MARK_PITCH * questioning.at_once - _SHARE_WIDTH
        self._step = min(room / max(self._deepest, 1), 96)

    def _pill_width(self, node: Question) -> float:
        """Return the width of a question's marks. One about several draws is too long to write, and gets a dot."""
        return _MARK_PITCH * len(node.yes.outcomes) + 20 if node.yes and self._questioning.at_once == 1 else 8

    def _y(self, node: Question) -> float:
        return (self._y(node.yes) + self._y(node.no)) / 2 if node.yes and node.no else self._ys[node.outcomes[0]]

    def paint(self, painter: Painter) -> None:
        top = self._bottom - len(self._ys) * self._row
        for depth in range(1, self._deepest + 1):
            x = self._left + depth * self._step
            painter.line(x, top, x, self._bottom, "rule")
            if self._step >= 16 or depth % 2 == 0:
                painter.text(x, self._bottom + 11, str(depth), 12, "soft", align=CENTRE)
        painter.text(self._left + self._deepest * self._step + 11, self._bottom + 11, _("questions"), 12, "soft")
        self._paint_node(painter, self._questioning.tree, 0)

    def _paint_node(self, painter: Painter, node: Question, depth: int) -> None:
        x, y = self._left + depth * self._step, self._y(node)
        if not (node.yes and node.no):
            self._paint_leaf(painter, node.outcomes[0], x, y)
            return
        for child, answer in ((node.yes, _("yes")), (node.no, _("no"))):
            branch, child_y = QPainterPath(QPointF(x, y)), self._y(child)
            branch.lineTo(x, child_y)
            branch.lineTo(x + self._step, child_y)
            is_open = self._possible is not None and not set(child.outcomes).isdisjoint(self._possible)
            painter.path(branch, "accent" if is_open else "faint", 2.5 if is_open else 1.5)
            if self._row >= 30 and self._step >= 56:
                painter.text(x + 5, child_y + (-9 if child is node.yes else 9), answer, 11, "soft")
            self._paint_node(painter, child, depth + 1)
        self._paint_question(painter, node, x, y)

    def _paint_question(self, painter: Painter, node: Question, x: float, y: float) -> None:
        width, height = self._pill_width(node), min(22, self._row)
        if node.yes is None or self._questioning.at_once > 1 or width > 2 * self._step - 16:
            painter.dot(x, y, 3.5, "soft")
            return
        painter.box(QRectF(x - width / 2, y - height / 2, width, height), "card", height / 2, "soft")
        for i, outcome in enumerate(sorted(node.yes.outcomes)):
            painter.mark(outcome, x - width / 2 + 12 + i * _MARK_PITCH, y, 10)
        painter.text(x + width / 2 - 6, y, "?", 13, bold=True, align=RIGHT)

    def _paint_leaf(self, painter: Painter, run: int, x: float, y: float) -> None:
        outcomes, size = self._questioning.runs[run], min(13, self._row - 2)
        for i, outcome in enumerate(outcomes):
            painter.mark(outcome, x + 11 + i * _MARK_PITCH, y, max(size, 4))
        if self._row >= 11:
            share = self._shares[run]
            left = x + 10 + len(outcomes) * _MARK_PITCH
            painter.text(left, y, share, 12 if self._row >= 14 else 10, "soft", most=_SHARE_WIDTH)
