"""List the features beside the stage. A click puts a feature on the strip."""

from functools import partial

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QFrame, QListView, QMenu, QProgressBar, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.chance import chance_of, shows_chance
from entropy_gui._sandbox.analysis.pairs import Pairs, pairs_of
from entropy_gui._sandbox.edits.cut_edits import show_feature
from entropy_gui._sandbox.edits.finding_edits import ignore_leak, score_blanks
from entropy_gui._sandbox.state import Stage
from entropy_gui._ui.parts.column_menus import fill_column_menu
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.theme.painter import Painter
from entropy_gui._ui.views.ranking.figure import feature_rect, flag_link_rect, paint_feature, row_height
from entropy_gui._ui.views.ranking.link_list import Link, LinkList, row_rect
from entropy_gui._ui.views.ranking.pairs_box import PairsBox
from entropy_gui._ui.views.ranking.rows import (
    Flag,
    Row,
    c45_choice_on_show,
    explanation,
    figure_heading,
    listed_rows,
    wins_on_show,
)
from entropy_gui._ui.widgets.controls import STRETCH, column, entry, label, row, tooltip
from entropy_gui._ui.widgets.guard import guarded

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_MIN_LIST_HEIGHT = 96  # Two features stay in sight under the longest step of a lesson.


@guarded
class FeatureModel(QAbstractListModel):
    def __init__(self, parent: QFrame, session: Session) -> None:
        super().__init__(parent)
        self.session = session
        self.features: list[int] = []
        self.rows: list[Row] = []

    def refill(self) -> None:
        self.beginResetModel()
        self.rows = listed_rows(self.session)
        self.features = [each.feature for each in self.rows]
        self.endResetModel()

    def rowCount(self, parent: _Index | None = None) -> int:
        return len(self.rows)

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> object:
        if role not in (_Role.DisplayRole, _Role.ToolTipRole):
            return None
        text = "\n".join([self.rows[index.row()].name, *explanation(self.session.analysis, self.rows[index.row()])])
        return tooltip(text) if role == _Role.ToolTipRole else text


@guarded
class FeatureDelegate(QStyledItemDelegate):
    def __init__(self, model: FeatureModel, look: Look) -> None:
        super().__init__(model)
        self._model, self._look = model, look

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(100, row_height(self._model.rows[index.row()]))

    def paint(self, qt: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        painter, rect, shown = Painter(qt, self._look), row_rect(QRectF(option.rect)), self._model.rows[index.row()]
        own, is_current = feature_rect(rect, shown), shown.feature == self._model.session.analysis.feature
        if is_current:
            focused = option.state & QStyle.StateFlag.State_HasFocus
            painter.box(own.adjusted(0.5, 0.5, -0.5, 0), "wash", 6, "accent" if focused else None)
        elif option.state & QStyle.StateFlag.State_MouseOver:
            painter.box(own, "page", 6)
        paint_feature(painter, rect, shown, bold=is_current, links=True)


@guarded
class FeaturesPanel(QFrame):
    def __init__(self, session: Session, look: Look) -> None:
        super().__init__()
        self._session = session
        self._listed: tuple[object, ...] = ()
        self._paired: Pairs | None = None
        self._following = False
        self.model, self.list = FeatureModel(self, session), LinkList(_("Features"), self._links, self._fill_menu)
        self.list.setModel(self.model)
        self.list.setMinimumHeight(_MIN_LIST_HEIGHT)
        self.list.setItemDelegate(FeatureDelegate(self.model, look))
        self.list.setLayoutMode(QListView.LayoutMode.Batched)
        self.list.selectionModel().currentChanged.connect(self._choose)
        self.pairs = PairsBox(session, look)
        self._measure, self._busy = label("", "soft"), QProgressBar(textVisible=False, maximum=0)
        self._busy.setAccessibleName(_("Ranking the features"))
        self._hint = label(_("Best first. A click puts a feature on the strip."), "soft", wrap=True)
        self.setObjectName("card")
        heading = row(label(_("Features"), "title"), STRETCH, self._measure, margins=(12, 8, 12, 0))
        hint = row(self._hint, margins=(12, 0, 12, 4))
        self.setLayout(column(heading, self._busy, self.list, hint, self.pairs, margins=(1, 1, 1, 5)))
        session.changed.connect(self._follow)
        session.derived.connect(self._follow)
        self._follow()

    def hasHeightForWidth(self) -> bool:
        """Ask for no more height than the minimum. The wrapped hint would make the list crowd out a lesson's text."""
        return False

    def _follow(self) -> None:
        session, sandbox = self._session, self._session.sandbox
        judged = session.is_ranked and shows_chance(sandbox, session.view)  # the order comes first
        chances = session.result(chance_of) if judged else None
        pairs = session.result(pairs_of) if judged else None
        analysis, has_pairs = session.analysis, bool(pairs and pairs.found)
        listed = (
            id(session.ranking.value),
            session.is_ranked,
            session.mode,
            id(chances),
            has_pairs,
            analysis.node_data,
            sandbox.hidden,
            analysis.scorer,
            wins_on_show(session),
            id(c45_choice_on_show(session)),
        )
        self._following = True
        if listed != self._listed:
            self._listed, position = listed, self.list.verticalScrollBar().value()
            self.model.refill()
            self.list.verticalScrollBar().setValue(position)
            self._measure.setText(figure_heading(session))
            self._busy.setVisible(not session.is_ranked)
            self._hint.setVisible(len(self.model.features) < 4 and not sandbox.hidden)
        if pairs is not self._paired:
            self._paired = pairs
            self.pairs.list_pairs(pairs or Pairs())
        index = self.model.index(self.model.features.index(sandbox.feature))
        if index != self.list.currentIndex():
            self.list.setCurrentIndex(index)
        self._following = False

    def _choose(self, index: QModelIndex) -> None:
        if index.isValid() and not self._following:
            self._session.navigate(show_feature, self.model.features[index.row()])
            if self._session.view.stage is Stage.TREE:
                self._session.set_view(stage=Stage.STRIP, tree_below=True)

    def _links(self, place: int, rect: QRectF) -> list[Link]:
        shown = self.model.rows[place]
        if shown.flag is None:
            return []
        _warning, text, in_menu = shown.flag.words
        return [Link(text, in_menu, flag_link_rect(rect, shown), partial(self._act_on, shown.flag, shown.feature))]

    def _act_on(self, flag: Flag, feature: int) -> None:
        session, was_shown = self._session, self._session.sandbox.feature == feature
        session.edit_with_remark(partial(ignore_leak if flag is Flag.LEAK else score_blanks, feature=feature))
        if flag is Flag.LEAK and was_shown:
            session.show_best_feature()

    def _fill_menu(self, menu: QMenu, place: int) -> None:
        for link in self.list.links(place):
            entry(menu, link.entry, link.follow)
            menu.addSeparator()
        fill_column_menu(menu, self._session, self.model.features[place])
