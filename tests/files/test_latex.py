import random
import re
import shutil
import subprocess

import pytest

from entropy_gui._files.export.latex import working_latex
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.text.working import working
from tests.samples import sandbox_of

VALUES = ["≥ 5", "α±β", "x² ≠ ∞", "é_ü & ß", "50% #1", "~^\\{}", "W" * 70, "long words " * 14, "CO₂ 5 µg ℃", "[a]"]


def latex_of(score="gain", values=8, rows=400, scale=1.0):
    r = random.Random(1)
    labels = [VALUES[i % len(VALUES)] + "!" * (i // len(VALUES)) for i in range(values)]
    lines = [
        f"{labels[i % values]},{r.choice([1e-5, 0.25, 12345])},"
        + (f"{r.random() * scale}" if score == "variance" else r.choice("abcdefgh"))
        for i in range(rows)
    ]
    sandbox = sandbox_of("\n".join(["Δ t ≥ 0,w,y", *lines]), target="y", weight="w", score=score, feature="1")
    return working_latex(working(Analysis(sandbox), 1000))


def test_signs_and_greek_become_commands_and_a_long_sum_is_broken_before_its_signs():
    latex = latex_of(values=3)
    assert r"\text{$\Delta$ t $\ge$ 0 = $\alpha$$\pm$$\beta$}" in latex
    assert (latex.isascii(), r"&\qquad {}- \tfrac" in latex, "XeLaTeX" in latex) == (True, True, False)


def test_letters_that_need_another_engine_are_announced():
    latex = working_latex(working(Analysis(sandbox_of("色泽,y\n青绿,a\n乌黑,b\n", target="y"))))
    assert "ctex" in latex.splitlines()[0]


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs TeX")
def test_it_compiles_and_stays_on_the_paper(tmp_path):
    parts = [latex_of(), latex_of("ratio", 30), latex_of("gini")]
    parts += [latex_of("variance", 3, 12, scale) for scale in (1e-9, 1e5, 1e20)]
    start = r"\documentclass{article}\usepackage{amsmath}\begin{document}"
    (tmp_path / "w.tex").write_text("\n".join([start, *parts, r"\end{document}"]), encoding="utf-8")
    run = subprocess.run(["pdflatex", "-interaction=nonstopmode", "w.tex"], cwd=tmp_path, capture_output=True)
    log = (tmp_path / "w.log").read_text(encoding="latin-1")
    assert (run.returncode, re.findall(r"^!.*|Overfull.*|Missing character.*", log, re.M)) == (0, [])
    assert int(re.search(r"\((\d+) pages", log)[1]) > 3
