"""Check the read options that the user gave, and say why any cannot be used."""

from entropy_gui._errors import UserError
from entropy_gui._frozen import replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.data.table import ReadOptions

_SEPARATOR_NAMES = {"\\t": "\t", "tab": "\t", "space": " ", "comma": ",", "semicolon": ";", "pipe": "|"}


def checked(options: ReadOptions) -> ReadOptions:
    """Return the options with a named separator spelled out, or raise UserError if one cannot be used."""
    if options.encoding is not None:
        try:
            "x".encode(options.encoding)
        except (LookupError, ValueError) as error:
            raise UserError(
                _("There is no encoding called “{name}”.", name=options.encoding),
                _("Try utf-8, utf-16, gb18030 or cp1252."),
            ) from error
    separator = options.separator
    if separator is not None:
        separator = _SEPARATOR_NAMES.get(separator.lower(), separator)
        if len(separator) != 1 or separator == '"' or not (separator.isprintable() or separator in "\t\x01\x1f"):
            raise UserError(
                _("“{text}” cannot be a separator.", text=separator),
                _("Give one character, such as a comma, a semicolon or a tab."),
            )
    if options.decimal not in (None, ".", ","):
        raise UserError(_("“{text}” cannot be a decimal mark.", text=options.decimal), _("Give a point or a comma."))
    if options.header_row is not None and options.header_row < 0:
        raise UserError(_("The header row cannot be negative."), _("Give its line number, or 0 for no header."))
    return replace(options, separator=separator)
