"""Apply the look to Qt's own widgets."""

from PySide6.QtGui import QPalette

from entropy_gui._ui.theme.look import Look, font

_Role = QPalette.ColorRole
_ROLES = {
    "page": (_Role.Window, _Role.AlternateBase),
    "card": (_Role.Base, _Role.Button, _Role.ToolTipBase, _Role.HighlightedText, _Role.Light),
    "ink": (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText),
    "accent": (_Role.Highlight, _Role.Link, _Role.Accent),
    "soft": (_Role.PlaceholderText,),
    "rule": (_Role.Mid, _Role.Midlight, _Role.Dark),
}


def palette(look: Look) -> QPalette:
    made = QPalette()
    for name, roles in _ROLES.items():
        for role in roles:
            made.setColor(role, look.colour(name))
    for role in _ROLES["ink"]:
        made.setColor(QPalette.ColorGroup.Disabled, role, look.colour("faint"))
    return made


def guest_style_sheet(look: Look) -> str:
    """Return rules that stand in for the application's font and palette, where those belong to another program."""
    families = ", ".join(f'"{family}"' for family in font(13).families())
    page, card, ink, faint, accent = map(look.code, ("page", "card", "ink", "faint", "accent"))
    return f"""
    QWidget {{ font-family: {families}; color: {ink}; selection-background-color: {accent}; selection-color: {card} }}
    QWidget:disabled {{ color: {faint} }}
    QMainWindow, QDialog {{ background: {page} }}
    QMenu, QToolTip, QAbstractItemView, QAbstractSpinBox, QComboBox {{ background: {card} }}
    QMenu {{ border: 1px solid {faint} }}
    QMenu::item:selected {{ background: {accent} }}
    """


def style_sheet(look: Look) -> str:
    card, rule, ink, soft, faint, accent, wash = map(
        look.code, ("card", "rule", "ink", "soft", "faint", "accent", "wash")
    )
    px = look.px
    return f"""
    QWidget {{ font-size: {px(13)}px }}
    #card {{ background: {card}; border: 1px solid {rule}; border-radius: {px(8)}px }}
    #plain, QMenuBar {{ background: {card}; border: none }}
    #toolbar {{ background: {card}; border-bottom: 1px solid {rule} }}
    #notice {{ background: {look.code("notice")}; border-radius: {px(6)}px }}
    #alarm {{ background: {look.code("alarm")}; border-radius: {px(6)}px }}
    #busy {{ background: {wash}; border-radius: {px(6)}px }}
    #title {{ font-weight: 600; font-size: {px(14)}px }}
    #headline {{ font-weight: 600; font-size: {px(20)}px }}
    #soft {{ color: {soft}; font-size: {px(12)}px }}
    #key {{ font-weight: 600; color: {accent} }}
    #prose {{ font-size: {px(14)}px }}
    #right, #wrong {{ padding: {px(6)}px; border-radius: {px(6)}px; background: {wash} }}
    #wrong {{ background: {look.code("notice")} }}
    QPushButton {{ background: {card}; color: {ink}; border: 1px solid {rule}; border-radius: {px(6)}px;
                   padding: {px(5)}px {px(10)}px }}
    QPushButton:hover, QPushButton:checked {{ background: {wash} }}
    QPushButton:focus, QPushButton:checked {{ border-color: {accent} }}
    QPushButton::menu-indicator {{ image: none; width: 0 }}
    QPushButton#primary {{ background: {accent}; border-color: {accent}; color: {card}; font-weight: 600 }}
    QPushButton#primary:focus, QPushButton#primary:hover {{ border-color: {ink} }}
    QPushButton:disabled, QPushButton#primary:disabled {{ color: {faint}; background: {card}; border-color: {rule} }}
    QPushButton#filtered {{ background: {look.code("notice")}; border-color: {ink} }}
    QPushButton#quiet {{ border-color: transparent; background: transparent; color: {accent};
                         padding: {px(3)}px {px(6)}px }}
    QPushButton#quiet:hover, QPushButton#quiet:checked {{ background: {wash} }}
    QPushButton#quiet:focus {{ border-color: {accent} }}
    QPushButton#quiet:disabled {{ color: {faint} }}
    QPushButton#page {{ border-color: transparent; background: transparent; color: {look.code("soft")};
        padding: {px(3)}px {px(8)}px }}
    QPushButton#page:hover, QPushButton#page:checked {{ background: {wash}; color: {accent} }}
    QPushButton#page:focus {{ border-color: {accent} }}
    QPushButton#tab {{ border: none; border-bottom: 2px solid transparent; border-radius: 0; background: transparent;
                       color: {soft}; font-weight: 600; padding: {px(4)}px {px(8)}px }}
    QPushButton#tab:checked {{ color: {accent}; border-bottom-color: {accent} }}
    QPushButton#tab:focus, QPushButton#tab:hover {{ background: {wash} }}
    #switch {{ background: {look.code("page")}; border: 1px solid {rule}; border-radius: {px(7)}px }}
    QPushButton#segment {{ background: transparent; border-color: transparent; color: {soft}; font-weight: 600;
                           padding: {px(2)}px {px(10)}px }}
    QPushButton#segment:checked {{ background: {card}; border-color: {rule}; color: {accent} }}
    QPushButton#segment:focus, QPushButton#segment:hover {{ border-color: {accent} }}
    QCheckBox::indicator:unchecked {{ border: 1px solid {soft}; border-radius: 2px; background: {card} }}
    QCheckBox::indicator:unchecked:focus {{ border-color: {accent}; background: {wash} }}
    QLineEdit {{ border: 1px solid {faint}; border-radius: {px(5)}px; padding: {px(4)}px; background: {card} }}
    QLineEdit:focus {{ border-color: {accent} }}
    QListView#plain, QTableView#plain {{ outline: none }}
    QTableView#applied {{ background: {card}; border: none; outline: none; selection-background-color: {rule};
                          selection-color: {ink} }}
    #applied QHeaderView::section {{ padding: 3px }}
    QHeaderView {{ background: {card} }}
    QHeaderView::section {{ background: {card}; color: {soft}; font-weight: 600; border: none;
                            border-bottom: 1px solid {rule}; padding: 3px 8px }}
    QAbstractScrollArea::corner {{ background: {card}; border: none }}
    QSplitter::handle {{ background: transparent }}
    QScrollBar {{ background: transparent; width: 11px; height: 11px }}
    QScrollBar::handle {{ background: {rule}; border-radius: 3px; margin: 2px; min-width: 7px; min-height: 7px }}
    QScrollBar::handle:vertical {{ min-height: 28px }} QScrollBar::handle:horizontal {{ min-width: 28px }}
    QScrollBar::handle:hover {{ background: {faint} }}
    QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0 }}
    QScrollBar::add-page, QScrollBar::sub-page {{ background: transparent }}
    QProgressBar {{ border: none; background: {rule}; border-radius: 3px; max-height: 6px }}
    QProgressBar::chunk {{ background: {accent}; border-radius: 3px }}
    QMenu {{ menu-scrollable: 1 }}
    """
