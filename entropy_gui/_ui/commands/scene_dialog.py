"""Show the dialog in which a scene gets its title, its text and its answer."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QPlainTextEdit, QWidget

from entropy_gui._i18n import _
from entropy_gui._sandbox.scene import SceneWords
from entropy_gui._ui.widgets.controls import label

_LONGEST_TITLE, _LONGEST_TEXT, _MAX_LINES = 200, 600, 8


class SceneDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, words: SceneWords) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(_("Title and text of the scene"))
        self.title_field = QLineEdit(title, maxLength=max(_LONGEST_TITLE, len(title)))
        self.text_field, self.answer_field = QPlainTextEdit(), QPlainTextEdit()
        self.alone = QCheckBox(_("Text alone, without a picture"))
        self.alone.setChecked(words.alone)
        self.answer_field.setPlaceholderText(_("Shown last in class, and left out of the handout without answers"))
        self._problem = label("", "soft", wrap=True)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self._ok = buttons.button(QDialogButtonBox.StandardButton.Ok)
        scripts = _("Subscripts and superscripts are typed like this: {examples}", examples="log_2  p_i  H_{left}  2^n")
        form = QFormLayout(self)
        form.addRow(_("Title:"), self.title_field)
        form.addRow(_("Question or text:"), self.text_field)
        form.addRow(_("Answer:"), self.answer_field)
        form.addRow("", label(scripts, "soft", wrap=True))
        form.addRow("", self.alone)
        form.addRow(self._problem)
        form.addRow(buttons)
        for field, text in ((self.text_field, words.text), (self.answer_field, words.answer)):
            field.setPlainText(text)
            field.setTabChangesFocus(True)
            field.textChanged.connect(self._check)
        self.title_field.textChanged.connect(self._check)
        self.title_field.selectAll()
        self._ok.setEnabled(bool(title))
        self.resize(600, 380)

    @property
    def title(self) -> str:
        return " ".join(self.title_field.text().split())

    @property
    def words(self) -> SceneWords:
        text, answer = self.text_field.toPlainText().strip(), self.answer_field.toPlainText().strip()
        return SceneWords(text, answer, self.alone.isChecked())

    def _check(self) -> None:
        """Refuse more text than a slide can show, before any of it is lost."""
        texts, problem = (self.words.text, self.words.answer), ""
        if not self.title:
            problem = _("Give the scene a title.")
        elif any(len(text) > _LONGEST_TEXT or len(text.splitlines()) > _MAX_LINES for text in texts):
            problem = _(
                "A text can have up to {lines} lines and {length} characters. Put the rest in another scene.",
                lines=_MAX_LINES,
                length=_LONGEST_TEXT,
            )
        self._problem.setText(problem)
        self._ok.setEnabled(not problem)
