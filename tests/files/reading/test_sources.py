"""Encodings, previews, progress and refusals."""

import gzip
import io

import pytest

from entropy_gui import _i18n
from entropy_gui._errors import UserError
from entropy_gui._files import limits
from entropy_gui._files.reading import read_table
from entropy_gui._sandbox.data.table import ReadOptions, Source
from entropy_gui._scoring.progress import Cancelled
from tests.files.reading.helpers import (
    CLEAN,
    HEADER,
    ROWS,
    contents,
    notes,
    read,
    read_file,
    settings,
)

CHINESE = "颜色,声音,成熟\n" + "青绿,清脆,不是\n深绿,沉闷,是的\n" * 5
FRENCH = "région,été\n" + "Côte,très chaud\nÎle,modéré\n" * 5


@pytest.fixture
def save(tmp_path):
    def write(data, name="table.csv"):
        (tmp_path / name).write_bytes(data)
        return tmp_path / name

    return write


@pytest.mark.parametrize(
    ("text", "encoding", "noted"),
    [
        (CHINESE, "utf-8", False),
        (CHINESE, "utf-8-sig", False),
        (CHINESE, "utf-16", False),
        (CHINESE, "utf-16-le", False),
        (FRENCH, "utf-16-be", False),
        (HEADER + ROWS, "utf-16-le", False),
        (CHINESE, "gbk", True),
        (FRENCH, "cp1252", True),
    ],
)
def test_encodings(save, text, encoding, noted):
    table = read_file(save(text.encode(encoding)))
    assert contents(table) == contents(read(text))
    assert settings(table) == ["encoding"] * noted


def test_a_little_chinese_is_recognised_under_the_chinese_interface(save, monkeypatch):
    monkeypatch.setattr(_i18n, "_language", "zh")
    assert read_file(save("x,y\n1,是\n2,否\n".encode("gbk"))).columns[1].labels == ("否", "是")


def test_any_encoding_can_be_chosen(save):
    table = read_file(save("x,y\n1,да\n2,нет\n".encode("koi8-r")), encoding="koi8-r")
    assert (table.columns[1].labels, notes(table)) == (("да", "нет"), "")


def test_every_guess_is_reported_and_reads_the_same_again(save):
    path = save(b"Title\nx;day\n1,5;13.01.2024\n2,5;14.01.2024\n", "really text.xls")
    table = read_file(path)
    assert table.name == "really text.xls"
    assert table.read_with == ReadOptions(encoding="ascii", separator=";", decimal=",", header_row=2, day_first=True)
    assert contents(read_table(Source(str(path), options=table.read_with))) == contents(table)


@pytest.mark.parametrize(
    ("data", "options", "said"),
    [
        (b"", {}, "empty"),
        (b"\n ,\n", {}, "empty"),
        (b"a,b\n", {}, "no rows"),
        (b"a,b\n,\n,\n", {}, "all blank"),
        (b"a,b\nNA,?\nNA,NA\n", {}, "all blank"),
        (gzip.compress(b"a,b\n1,2\n", mtime=0)[:-9], {}, "cut short"),
        (b"city\nNew York\nRome\nParis\n", {}, "one column"),
        (bytes(range(256)), {}, "neither text"),
        (b'[{"a": 1, "b": 2},\n{"a": 3, "b"', {}, "line 2, or is cut short"),
        (b"PK\x03\x04 cut short", {}, "damaged"),
        (b"\xd0\xcf\x11\xe0 cut short", {}, "damaged"),
        (b"a,b\n1,x\n2,\xff\n", {"encoding": "utf-8"}, "Line 3"),
        (b"a,b\n1,2\n", {"encoding": "klingon"}, "no encoding"),
        (b"a,b\n1,2\n", {"encoding": "hex"}, "no encoding"),
        (b"a,b\n1,2\n", {"separator": "ab"}, "separator"),
        (b"a,b\n1,2\n", {"decimal": ";"}, "decimal mark"),
        (b"a,b\n1,2\n", {"header_row": -1}, "negative"),
        (b"a,b\n1,2\n", {"header_row": 9}, "line 9"),
        pytest.param(b"1," * 5000 + b"1\n", {}, "5,000", id="wide"),
    ],
)
def test_refusals(save, data, options, said):
    with pytest.raises(UserError) as refusal:
        read_file(save(data), **options)
    assert said in refusal.value.headline
    assert refusal.value.advice


@pytest.mark.parametrize(("name", "said"), [("missing.csv", "no file"), ("", "folder")])
def test_paths_that_are_no_file(tmp_path, name, said):
    with pytest.raises(UserError, match=said):
        read_file(tmp_path / name)


@pytest.mark.parametrize(("limit", "allowed"), [("MAX_BYTES", len(HEADER + ROWS)), ("MAX_ROWS", 4), ("MAX_COLUMNS", 3)])
def test_limits_are_exact(save, monkeypatch, limit, allowed):
    path = save((HEADER + ROWS).encode())
    monkeypatch.setattr(limits, limit, allowed)
    assert contents(read_file(path)) == CLEAN
    monkeypatch.setattr(limits, limit, allowed - 1)
    with pytest.raises(UserError, match="limit"):
        read_file(path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_preview_reads_only_the_start(save, encoding):
    path = save((CHINESE + "青绿,清脆,不是\n" * 150_000 + "a,b,c,d\n").encode(encoding))
    preview = read_table(Source(str(path)), preview_rows=10)
    assert (contents(preview), notes(preview)) == (contents(read(CHINESE)), "")


def test_progress_rises_and_can_cancel_at_any_point(save):
    source = Source(str(save((HEADER + ROWS + "lost,red,no\n").encode("utf-16"))))
    shares = []
    read_table(source, shares.append)
    assert (shares[0], shares[-1]) == (0, 1)
    assert shares == pytest.approx(sorted(shares))
    for calls in range(len(shares)):
        remaining = iter(range(calls))

        def cancel_in_time(share, remaining=remaining):
            if next(remaining, None) is None:
                raise Cancelled

        with pytest.raises(Cancelled):
            read_table(source, cancel_in_time)


@pytest.mark.parametrize(
    ("system", "interface", "encoding", "text"),
    [
        ("zh_TW.UTF-8", "zh", "big5", "顏色,聲音,成熟\n" + "青綠,清脆,不是\n深綠,沉悶,是的\n" * 5),
        ("zh_TW.UTF-8", "zh", "gbk", CHINESE),
        ("ja_JP.UTF-8", "en", "shift_jis", "天気,気温,遊ぶ\n" + "晴れ,暑い,いいえ\n曇り,涼しい,はい\n" * 5),
        ("ru_RU.UTF-8", "en", "cp1251", "погода,игра\n" + "солнце,нет\nдождь,да\n" * 5),
        ("ru_RU.UTF-8", "en", "cp1251", "x,y\n1,да\n2,нет\n"),
        ("ru_RU.UTF-8", "en", "cp1252", FRENCH),
        ("pl_PL", "en", "cp1250", "miasto,płeć\n" + "Łódź,mężczyzna\nKraków,kobieta\n" * 5),
    ],
)
def test_the_code_page_of_the_system_is_considered(save, monkeypatch, system, interface, encoding, text):
    monkeypatch.setenv("LANGUAGE", system)
    monkeypatch.setattr(_i18n, "_language", interface)
    table = read_file(save(text.encode(encoding)))
    assert (contents(table), "encoding" in settings(table)) == (contents(read(text)), True)


@pytest.mark.parametrize("copies", [1, 30_000])
def test_a_control_character_is_no_sign_of_an_encoding(save, copies):
    text = HEADER.replace("size", "si\x01ze") + (ROWS * copies).replace("red", "\x1b[31mr\x0bed\x1b[0m", 1)
    table = read_file(save(text.encode()))
    assert (table.columns[0].name, table.columns[1].labels) == ("size", ("blue", "red"))
    assert notes(table) == "Invisible control characters were removed from cells in “colour”."


def test_a_gzipped_table_counts_by_its_unpacked_size(save, monkeypatch):
    path = save(gzip.compress((HEADER + ROWS * 50).encode()), "table.csv.gz")
    assert contents(read_table(Source(str(path)), preview_rows=4)) == CLEAN
    monkeypatch.setattr(limits, "MAX_BYTES", len(HEADER + ROWS * 50))
    assert read_file(path).row_count == 200
    monkeypatch.setattr(limits, "MAX_BYTES", len(HEADER + ROWS * 50) - 1)
    with pytest.raises(UserError, match="Unpacked"):
        read_file(path)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_standard_input_is_read_and_cannot_be_reloaded(monkeypatch, pack):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(pack((HEADER + ROWS).encode("utf-16")))))
    table = read_file("-")
    assert (contents(table), table.name, table.source) == (CLEAN, "Standard input", None)
