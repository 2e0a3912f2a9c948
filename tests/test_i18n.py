import re

from entropy_gui._home import home
from entropy_gui._i18n import _, _catalog, fill, later, ngettext, set_language
from tests import catalog

PLACEHOLDER = re.compile(r"(?<!_)\{[^{}]+\}")  # H_{before} is a subscript in a scene, and is translated


def test_every_message_is_translated_with_its_placeholders():
    chinese, messages = catalog.read(), catalog.messages()
    assert len(messages) > 500
    for message in messages:
        entry = chinese.get(message)
        assert entry is not None, message
        source, text = (message[1], entry.string[0]) if isinstance(message, tuple) else (message, entry.string)
        assert re.search("[^\x00-\x7f]", text), message
        assert set(PLACEHOLDER.findall(text)) == set(PLACEHOLDER.findall(source)), message
    assert len(chinese) == len(messages), "the catalog holds messages that nothing uses"


def test_the_textbook_terms_are_used():
    set_language("zh")
    assert [_("Information gain"), _("Gain ratio"), _("Best cut")] == ["信息增益", "增益率", "最优划分点"]
    assert "条件熵" in _("Weighted by size (conditional entropy)")
    assert "基尼指数" in _("Weighted by size (Gini index, lower is better)")


def test_one_thing_has_one_name_and_chinese_has_its_own_punctuation():
    rival_terms = "切分|区块|节点|最佳|准确率|评分准则|样本条|点击"
    for entry in list(catalog.read())[1:]:
        text = entry.string[0] if entry.pluralizable else entry.string
        assert not re.search(f"{rival_terms}|[一-鿿][,:?!(]", text), text
    set_language("zh")
    assert _("; ").join([_(", ").join("ab"), "c"]) == "a、b；c"


def test_a_kept_message_follows_the_language():
    text = later("Column {n}", n=3)
    assert (str(text), ngettext("{n} row", "{n} rows", 1200)) == ("Column 3", "1,200 rows")
    set_language("zh")
    assert (str(text), ngettext("{n} row", "{n} rows", 1)) == ("第 3 列", "1 个样本")


def test_braces_in_the_users_text_are_left_alone():
    assert fill("{a} {b.c}", {"a": "{b}", "b": "x"}) == "{b} {b.c}"


def test_the_compiled_catalog_is_kept_and_a_damaged_one_is_made_again():
    def translated():
        _catalog.cache_clear()
        return _catalog("zh").gettext("Undo")

    first = translated()
    (kept,) = home().glob("zh-*.mo")
    whole = kept.read_bytes()
    for length in (0, 10, len(whole) // 2, len(whole) - 1):
        kept.write_bytes(whole[:length])
        assert (translated(), kept.read_bytes()) == (first, whole)
    assert first == "撤销"
