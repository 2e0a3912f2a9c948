"""Every message that a user can read. `python -m tests.catalog` adds the new ones to the Chinese catalog."""

import ast
import csv
import re
import tomllib
from pathlib import Path

from babel.messages import Catalog, pofile
from jinja2.ext import extract_from_ast

import entropy_gui
from entropy_gui._files.export.pages import environment

PACKAGE = Path(entropy_gui.__file__).parent
CATALOG = PACKAGE / "_locale" / "zh.po"
SINGULAR, PLURAL = {"_", "N_", "later"}, {"ngettext", "nlater", "on_lines"}
SEPARATORS = (", ", "; ")  # of lists: they hold no word, yet Chinese has its own
LESSON_KEYS = {"title", "say", "hint", "praise", "reply", "text", "headline"}


def _lesson_texts(value, key=""):
    if isinstance(value, dict):
        return [text for name, item in value.items() for text in _lesson_texts(item, name)]
    if isinstance(value, list):
        return [text for item in value for text in _lesson_texts(item)]
    return [value] if key in LESSON_KEYS else []


def _code_texts(path):
    """By syntax tree, since on Python 3.11 Babel's extractor does not look inside f-strings."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        name = getattr(getattr(node, "func", None), "id", "")
        if name in SINGULAR | PLURAL and isinstance(node.args[0], ast.Constant):
            yield (node.args[0].value, node.args[1].value) if name in PLURAL else node.args[0].value


def _template_texts(path):
    template = environment().parse(path.read_text(encoding="utf-8"))
    for _line, function, texts in extract_from_ast(template, ("_", "ngettext"), babel_style=False):
        yield tuple(texts[:2]) if function == "ngettext" else texts[0]


def messages():
    found = [text for path in sorted(PACKAGE.rglob("*.py")) for text in _code_texts(path)]
    for path in sorted(PACKAGE.glob("_files/export/templates/*.html")):
        found += _template_texts(path)
    for path in sorted(PACKAGE.glob("_lessons/*/*.toml")):
        found += _lesson_texts(tomllib.loads(path.read_text(encoding="utf-8")))
    for path in sorted(PACKAGE.glob("_lessons/tables/*.csv")):
        found += [cell for row in csv.reader(path.read_text(encoding="utf-8").splitlines()) for cell in row]
    return list(dict.fromkeys(each for each in found if each in SEPARATORS or re.search("[A-Za-z]{2}", str(each))))


def read():
    with CATALOG.open("rb") as file:
        return pofile.read_po(file)


def update():
    old, new = read(), Catalog(locale="zh_CN", project="entropy-gui", fuzzy=False)
    for message in messages():
        known = old.get(message)
        new.add(message, known.string if known else ("",) if isinstance(message, tuple) else "").flags.clear()
    header = 'msgid ""\nmsgstr ""\n"Language: zh_CN\\n"\n"Content-Type: text/plain; charset=utf-8\\n"\n'
    with CATALOG.open("wb") as file:
        file.write(f'# Simplified Chinese, model-made.\n{header}"Plural-Forms: nplurals=1; plural=0;\\n"\n\n'.encode())
        pofile.write_po(file, new, width=0, omit_header=True)


if __name__ == "__main__":
    update()
