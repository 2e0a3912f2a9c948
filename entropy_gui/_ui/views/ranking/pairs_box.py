"""List the pairs that tell more together, under the ranking. A click grows a pair's tree, or opens its plane."""

from functools import partial

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QResizeEvent, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QFrame, QMenu, QSizePolicy, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from entropy_gui._i18n import _, ngettext
from entropy_gui._sandbox.analysis.pairs import Pair, Pairs
from entropy_gui._sandbox.analysis.plane_features import plane_features
from entropy_gui._sandbox.edits.cut_edits import show_feature
from entropy_gui._sandbox.edits.finding_edits import grow_pair
from entropy_gui._sandbox.state import Stage
from entropy_gui._sandbox.text.chance import pair_name, pair_sentence, pairs_limits
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.theme.painter import CENTRE, Painter, text_width
from entropy_gui._ui.views.ranking.figure import LINK_SIZE, paint_pair, pair_height
from entropy_gui._ui.views.ranking.link_list import Link, LinkList, row_rect
from entropy_gui._ui.views.ranking.rows import PairRow, pair_row
from entropy_gui._ui.widgets.controls import STRETCH, ModelIndex, column, entry, label, row, tooltip, wrapped
from entropy_gui._ui.widgets.guard import guarded

_LINKS = 20  # the height of their line
_TALL_WINDOW = 900  # pixels; it has room for a second pair without crowding the features


@guarded
class _PairDelegate(QStyledItemDelegate):
    def __init__(self, box: "PairsBox", look: Look) -> None:
        super().__init__(box)
        self._box, self._look = box, look

    def sizeHint(self, option: QStyleOptionViewItem, index: ModelIndex) -> QSize:
        return QSize(100, self._box.row_height(index.row()))

    def paint(self, qt: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        painter, rect = Painter(qt, self._look), row_rect(QRectF(option.rect))
        if option.state & (QStyle.StateFlag.State_MouseOver | QStyle.StateFlag.State_HasFocus):
            painter.box(rect, "page", 6)
        paint_pair(painter, rect, self._box.texts[index.row()])
        for link in self._box.list.links(index.row()):
            painter.text(link.rect.center().x(), link.rect.center().y(), link.text, LINK_SIZE, "accent", align=CENTRE)


@guarded
class PairsBox(QWidget):
    def __init__(self, session: Session, look: Look) -> None:
        super().__init__()
        self._session = session
        self._pairs = Pairs()
        self.texts: list[PairRow] = []
        self._model, self.list = QStandardItemModel(self), LinkList(_("Pairs"), self._links, self._fill_menu)
        self.list.setModel(self._model)
        self.list.setItemDelegate(_PairDelegate(self, look))
        self.list.setEditTriggers(LinkList.EditTrigger.NoEditTriggers)
        self.list.setResizeMode(LinkList.ResizeMode.Adjust)
        self._gist, self._limits = label(_("stronger together"), "soft"), wrapped("soft")
        self._title = label(_("Pairs"), "title")
        self._gist.setMinimumWidth(1)
        rule = QFrame()
        rule.setFixedHeight(1)
        rule.setStyleSheet(f"background: {look.code('rule')}")
        heading = row(self._title, STRETCH, self._gist, margins=(12, 4, 12, 0))
        self.setLayout(column(rule, heading, self.list, row(self._limits, margins=(12, 0, 12, 0)), spacing=2))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.hide()

    def list_pairs(self, pairs: Pairs) -> None:
        data, ranking, self._pairs = self._session.analysis.data, self._session.ranking.value or (), pairs
        self._model.clear()
        self.texts = [pair_row(data, pair, self._session.mode) for pair in pairs.found]
        for pair in pairs.found:
            item = QStandardItem(f"{pair_name(pair, data)}\n{pair_sentence(pair, ranking, data)}")
            item.setToolTip(tooltip(item.text()))
            self._model.appendRow(item)
        self._title.setText(ngettext("{n} pair", "{n} pairs", len(pairs.found)) if pairs.found else _("Pairs"))
        self._gist.setToolTip(tooltip(pairs_limits(pairs)))
        self._limits.setText(pairs_limits(Pairs(all_tried=pairs.all_tried)))
        self._limits.setVisible(not pairs.all_tried)
        self._gist.setText(_("stronger together") if pairs.found else _("none found"))
        self.list.setVisible(bool(pairs.found))
        self.setVisible(bool(pairs.found) or not pairs.all_tried)
        self._fit()

    @property
    def _in_sight(self) -> int:
        """Return how many pairs are shown at once. The others are scrolled to."""
        return 2 if self.window().height() >= _TALL_WINDOW else 1

    def row_height(self, place: int) -> int:
        scroll_bar = self.list.verticalScrollBar().sizeHint().width() if len(self.texts) > self._in_sight else 0
        width = self.width() - 8 - scroll_bar
        return pair_height(self.texts[place], width) + _LINKS

    def _fit(self) -> None:
        self.list.setFixedHeight(sum(map(self.row_height, range(min(len(self.texts), self._in_sight)))))
        self.list.doItemsLayout()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _links(self, place: int, rect: QRectF) -> list[Link]:
        pair, links, left = self._pairs.found[place], [], rect.left() + 4
        offers = [(_("Grow tree"), _("Grow this pair's tree"), self._grow)]
        if plane_features(show_feature(self._session.sandbox, pair.features[0]), pair.features[1]) == pair.features:
            offers.append((_("Plane"), _("Show this pair in the plane"), self._show_plane))
        for text, in_menu, act in offers:
            own = QRectF(left, rect.bottom() - _LINKS, text_width(text, LINK_SIZE) + 12, _LINKS - 2)
            links.append(Link(text, in_menu, own, partial(act, pair)))
            left = own.right() + 2
        return links

    def _fill_menu(self, menu: QMenu, place: int) -> None:
        self._session.changed.connect(menu.close)
        for link in self.list.links(place):
            entry(menu, link.entry, link.follow)

    def _grow(self, pair: Pair) -> None:
        self._session.edit_with_remark(partial(grow_pair, pair=pair))
        if self._session.view.stage is Stage.PLANE:
            self._session.set_view(against=pair.features[1])
        else:
            self._session.set_view(stage=Stage.TREE)

    def _show_plane(self, pair: Pair) -> None:
        self._session.navigate(show_feature, pair.features[0])
        self._session.set_view(stage=Stage.PLANE, against=pair.features[1])
