"""Tables with a column of counts for each class."""

import pandas as pd
import pytest

import entropy_gui
from entropy_gui._files import typed_table
from entropy_gui._files.opening import table_from
from entropy_gui._frozen import replace
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.data.table import ReadOptions, Source
from entropy_gui._sandbox.edits.reload_edits import carry_over
from entropy_gui._sandbox.edits.table_edits import start

OUTLOOK = "Sunny,2,3\nOvercast,4,0\nRainy,3,2\n"


def gains(tmp_path, text, **options):
    (path := tmp_path / "t.csv").write_text(text, encoding="utf-8")
    return {each["name"]: round(each["gain"], 4) for each in entropy_gui.report(path, **options)["features"]}


@pytest.mark.parametrize(
    "names",
    ["Yes,No", "+,−", "买,不买", "正例数,反例数", "No. of Class C1 Examples,No. of Class C2 Examples", "play,not play"],
)
def test_columns_that_are_named_like_classes_are_their_counts(tmp_path, names):
    assert gains(tmp_path, f"Outlook,{names}\n{OUTLOOK}") == {"Outlook": 0.2467}


def test_totals_are_left_out(tmp_path):
    text = "Outlook,Yes,No,Total\nSunny,2,3,5\nOvercast,4,0,4\nRainy,3,2,5\nTotal,9,5,14\n"
    assert gains(tmp_path, text) == {"Outlook": 0.2467}


def test_c0_and_c1_are_classes_only_in_the_table_of_one_split(tmp_path):
    assert gains(tmp_path, "A,C0,C1\nN1,4,3\nN2,0,3\n") == {"A": 0.2813}
    assert len(gains(tmp_path, "c0,c1,c2\n1,4,0\n2,0,1\n3,2,1\n")) == 2


def test_features_may_be_numbers(tmp_path):
    assert gains(tmp_path, "A,B,+,-\n0,0,0,3\n1,0,1,2\n1,1,3,1\n") == {"A": 0.2813, "B": 0.2564}


def test_other_names_are_stacked_only_on_request(tmp_path):
    text = f"Outlook,cats,dogs\n{OUTLOOK}"
    assert len(gains(tmp_path, text)) == 2
    assert gains(tmp_path, text, class_counts=True) == {"Outlook": 0.2467}


def test_repeated_rows_or_a_named_target_stop_the_guess(tmp_path):
    assert len(gains(tmp_path, f"Outlook,Yes,No\n{OUTLOOK}Sunny,1,1\n")) == 2
    assert set(gains(tmp_path, f"Outlook,Yes,No\n{OUTLOOK}", target="No")) == {"Outlook", "Yes"}


def test_a_frame_is_taken_as_its_file_is():
    frame = pd.DataFrame({"Outlook": ["Sunny", "Overcast", "Rainy"], "Yes": [2, 4, 3], "No": [3, 0, 2]})
    assert entropy_gui.report(frame)["features"][0]["gain"] == pytest.approx(0.2467, abs=1e-4)


def test_switching_it_on_and_off_in_the_import_settings():
    plain = Source(pasted=f"Outlook,cats,dogs\n{OUTLOOK}")
    counted = replace(plain, options=ReadOptions(class_counts=True))
    stacked, _losses = carry_over(start(table_from(plain), 0), table_from(counted))
    assert Analysis(stacked).scored.gain == pytest.approx(0.2467, abs=1e-4)
    assert carry_over(stacked, table_from(plain))[0].weight is None


def test_a_typed_table_is_retyped_with_a_line_for_each_count():
    lines = [line.split(",") for line in f"Outlook,Yes,No\n{OUTLOOK}".split()]
    cells = [(i, j, text) for i, line in enumerate(lines) for j, text in enumerate(line)]
    stacked = typed_table.stack_class_counts(typed_table.write_cells(typed_table.new_table(), cells))
    assert stacked.table.grid.lines[:3] == (("Outlook", "class", "count"), ("Sunny", "Yes", "2"), ("Sunny", "No", "3"))
    assert Analysis(stacked).scored.gain == pytest.approx(0.2467, abs=1e-4)
    assert Analysis(typed_table.write_cells(stacked, [(1, 2, "3")])).node_data.weight == 15
