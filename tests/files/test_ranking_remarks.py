"""Chance, leaks and WoE in what the command line prints and writes."""

import csv
import json
import random

import pytest

from entropy_gui import main


@pytest.fixture
def table(tmp_path):
    pick, lines = random.Random(2), ["id,noise,refund,income,bad"]
    for row in range(400):
        bad = pick.random() < 0.3
        income = "" if pick.random() < 0.1 + 0.6 * bad else pick.randrange(100)
        lines.append(f"c{row},{pick.random():.3f},{5 * bad},{income},{'yes' if bad else 'no'}")
    (path := tmp_path / "t.csv").write_text("\n".join(lines))
    return str(path)


def exported(table, path, *options):
    assert main([table, "--export", str(path), *options]) == 0
    return list(csv.reader(path.read_text("utf-8-sig").splitlines()))


def test_the_ranking_as_text_or_csv_says_what_the_list_says(table, tmp_path, capsys):
    main([table, "--report", "text"])
    printed = {line.split()[0]: line for line in capsys.readouterr().out.splitlines() if line}
    written = {row[0]: row[-1] for row in exported(table, tmp_path / "ranking.csv")}
    for remarks in (printed, written):
        assert "could be chance (p = 0." in remarks["noise"]
        assert remarks["refund"].endswith("possible leak")
        assert remarks["income"].endswith("blanks matter")
        assert remarks["id"].endswith("identifier")


def test_a_column_of_names_has_no_p_value(table, capsys):
    main([table, "--report", "json"])
    features = json.loads(capsys.readouterr().out)["features"]
    assert [each["name"] for each in features if each["p_value"] is None] == ["id"]


def test_exported_blocks_have_their_weight_of_evidence(table, tmp_path):
    heading, *_blocks, total = exported(table, tmp_path / "bins.csv", "--content", "blocks", "--feature", "income")
    assert (heading[8][:3], heading[9]) == ("WoE", "Information value")
    assert float(total[9]) > 1
