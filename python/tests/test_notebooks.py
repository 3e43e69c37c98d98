"""The example notebooks, and the manual's examples."""

import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("disputed-papers", ["gives 11 to Madison", "array(['Madison'"]),
        ("luke-and-mark", ["Luke.4.31", "'εἶπεν'), "]),
    ],
)
def test_a_notebook_runs_and_answers_its_question(name, expected, tmp_path):
    notebook = nbformat.read(ROOT / "notebooks" / f"{name}.ipynb", as_version=4)
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": tmp_path}}).execute()
    shown = [
        output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])
    ]
    assert any(data.get("text/html", "").startswith("<iframe") for data in shown)
    plain = "\n".join(data.get("text/plain", "") for data in shown)
    for words in expected:
        assert words in plain


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_manuals_examples_run(page, corpora, tmp_path, monkeypatch):
    (tmp_path / "corpora").symlink_to(corpora)
    monkeypatch.chdir(tmp_path)
    examples = re.findall("```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    assert examples
    exec("\n".join(examples), {})  # noqa: S102
