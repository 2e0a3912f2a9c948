"""The list of features, best first. A click puts one on the strip."""

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QPoint, QRectF, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QFrame, QListView, QProgressBar, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from entropy_gui._i18n import _
from entropy_gui._sandbox.edits.cut_edits import show_feature
from entropy_gui._sandbox.state import Stage
from entropy_gui._scoring.ranking import FeatureScore
from entropy_gui._ui.commands.column_menus import fill_column_menu
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.theme.painter import Painter
from entropy_gui._ui.views.ranking.figure import longest_bar, paint_feature, row_height
from entropy_gui._ui.widgets.controls import STRETCH, OwnKeys, column, label, popup, row, tooltip
from entropy_gui._ui.widgets.guard import guarded

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole


@guarded
class FeatureModel(QAbstractListModel):
    def __init__(self, parent: QFrame, session: Session) -> None:
        super().__init__(parent)
        self.session = session
        self.features: list[int] = []
        self.scores: dict[int, FeatureScore] = {}
        self.longest = 1.0

    def refill(self) -> None:
        ranking = self.session.ranking.value or ()
        self.beginResetModel()
        self.features = self.session.listed_features()
        self.scores, self.longest = {score.feature: score for score in ranking}, longest_bar(ranking)
        self.endResetModel()

    def rowCount(self, parent: _Index | None = None) -> int:
        return len(self.features)

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> object:
        if role not in (_Role.DisplayRole, _Role.ToolTipRole):
            return None
        feature, analysis = self.features[index.row()], self.session.analysis
        lines, score = [analysis.data.name_of(feature)], self.scores.get(feature)
        if score and not analysis.sandbox.hidden:
            lines.append(
                analysis.data.figure(score.value)
                + ("" if score.cut is None else f" · ≤ {analysis.data.cut_text(feature, score.cut)}")
            )
            if score.identifier:
                lines.append(_("An identifier: it names rows, so its score says nothing about new ones."))
        return tooltip("\n".join(lines)) if role == _Role.ToolTipRole else "\n".join(lines)


@guarded
class FeatureDelegate(QStyledItemDelegate):
    def __init__(self, model: FeatureModel, look: Look) -> None:
        super().__init__(model)
        self._model, self._look = model, look

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(
            100, row_height(self._model.session.analysis, self._model.scores.get(self._model.features[index.row()]))
        )

    def paint(self, qt: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        model, painter, rect = self._model, Painter(qt, self._look), QRectF(option.rect).adjusted(4, 0, -4, -1)
        feature, analysis = model.features[index.row()], model.session.analysis
        if feature == analysis.feature:
            painter.box(
                rect.adjusted(0.5, 0.5, -0.5, 0),
                "wash",
                6,
                "accent" if option.state & QStyle.StateFlag.State_HasFocus else None,
            )
        elif option.state & QStyle.StateFlag.State_MouseOver:
            painter.box(rect, "page", 6)
        paint_feature(
            painter, rect, analysis, feature, model.scores.get(feature), model.longest, feature == analysis.feature
        )


@guarded
class FeatureList(QListView):
    def keyboardSearch(self, search: str) -> None:
        """Letters are commands. One that does not apply just now must not jump to a feature instead."""


class FeaturesPanel(QFrame):
    def __init__(self, session: Session, look: Look) -> None:
        super().__init__()
        self._session = session
        self._listed: tuple[object, ...] = ()
        self._following = False
        self.model, self.list = FeatureModel(self, session), FeatureList()
        self.list.setObjectName("plain")
        self.list.setAccessibleName(_("Features"))
        self.list.setModel(self.model)
        self.list.setItemDelegate(FeatureDelegate(self.model, look))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.list.setLayoutMode(QListView.LayoutMode.Batched)
        self.list.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(self._show_menu)
        self.list.selectionModel().currentChanged.connect(self._choose)
        OwnKeys(self.list)
        self._measure, self._busy = label("", "soft"), QProgressBar(textVisible=False, maximum=0)
        self._busy.setAccessibleName(_("Ranking the features"))
        self._hint = label(_("Best first. A click puts a feature on the strip."), "soft", wrap=True)
        self.setObjectName("card")
        heading = row(label(_("Features"), "title"), STRETCH, self._measure, margins=(12, 8, 12, 0))
        self.setLayout(
            column(heading, self._busy, self.list, row(self._hint, margins=(12, 0, 12, 4)), margins=(1, 1, 1, 5))
        )
        session.changed.connect(self._follow)
        session.derived.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        session, sandbox = self._session, self._session.sandbox
        listed = (id(session.ranking.value), session.analysis.node_data, sandbox.hidden, session.analysis.scorer)
        self._following = True
        if listed != self._listed:
            self._listed, position = listed, self.list.verticalScrollBar().value()
            self.model.refill()
            self.list.verticalScrollBar().setValue(position)
            self._measure.setText(_(session.analysis.score.best))
            self._busy.setVisible(session.ranking.value is None)
            self._hint.setVisible(len(self.model.features) < 4 and not sandbox.hidden)
        index = self.model.index(self.model.features.index(sandbox.feature))
        if index != self.list.currentIndex():
            self.list.setCurrentIndex(index)
        self._following = False

    def _choose(self, index: QModelIndex) -> None:
        if index.isValid() and not self._following:
            self._session.navigate(show_feature, self.model.features[index.row()])
            if self._session.view.stage is Stage.TREE:
                self._session.set_view(stage=Stage.STRIP, tree_below=True)

    def _show_menu(self, position: QPoint) -> None:
        if (index := self.list.indexAt(position)).isValid():
            menu = popup(self)
            fill_column_menu(menu, self._session, self.model.features[index.row()])
            menu.popup(self.list.viewport().mapToGlobal(position))
