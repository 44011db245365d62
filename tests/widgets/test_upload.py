import shutil
from itertools import count

import pytest
from browser import command
from playwright.sync_api import expect
from refresh import ROOT

import teachkit as tk
from teachkit.data.reading import BasketFile
from teachkit.display.running_cell import Cell
from teachkit.widgets import memory

TILL = b"""Filiale;Bon;Ware
Nord;1;Tee
Nord;1;Brot
Nord;2;Tee
Ost;1;Senf
Ost;1;Brot
Ost;2;Senf
"""
TILL_BASKETS = [{"Tee", "Brot"}, {"Tee"}, {"Senf", "Brot"}, {"Senf"}]
ANSWERS = [f"{'fm'[n % 2]},{['own', 'rent', 'other'][n % 3]},{20_000 + n * 999}" for n in range(60)]
SURVEY = "\n".join(["sex,home,income", *ANSWERS]).encode()


def send(chooser, name, content):
    file = {"name": name, "type": "", "size": len(content), "last_modified": 0}
    chooser.button.set_state({"value": [file | {"content": memoryview(content)}]})


def test_nothing_is_written_until_something_is_uploaded(tmp_path):
    assert len(tk.read_baskets(tk.upload(tmp_path / "new").path)) == 9835
    assert list(tmp_path.iterdir()) == []


def test_an_upload_replaces_no_file_and_is_still_chosen_after_a_restart(tmp_path):
    folder = tmp_path / "uploads"
    chooser = tk.upload(folder)
    for content in b"old", b"new", b"new":
        send(chooser, "../a.csv", content)
        assert chooser.path.read_bytes() == content
    kept = {path.name: path.read_text("utf-8") for path in folder.iterdir()}
    assert kept == {".gitignore": "*\n", "a.csv": "old", "2-a.csv": "new"}
    assert tk.upload(folder).path == chooser.path


def test_a_failed_upload_says_so(tmp_path):
    (tmp_path / "taken").touch()
    chooser = tk.upload(tmp_path / "taken")
    send(chooser, "a.csv", b"a,b")
    assert "Cannot save" in chooser.status.value


@pytest.fixture
def rerun(tmp_path, monkeypatch):
    """Run a notebook's cell that shows the form."""
    runs = count()

    def run(notebook="a.ipynb"):
        (tmp_path / notebook).touch()
        cell = Cell("1", "", str(next(runs)), tmp_path, notebook)
        monkeypatch.setattr(memory, "running_cell", lambda: cell)
        return tk.upload(tmp_path / "uploads")

    return run


def choose(chooser, **values):
    for name, value in values.items():
        chooser.menus.controls[name].value = value


def reproduced(chooser):
    names = {"tk": tk}
    exec(chooser.code, names)
    return list(names["baskets"])


def test_the_menus_read_a_till_and_the_python_does_the_same(rerun):
    chooser = rerun()
    send(chooser, "till.csv", TILL)
    choose(chooser, layout="long", header=True, item=["Ware"], tid=["Filiale", "Bon"])
    assert list(chooser.baskets) == reproduced(chooser) == TILL_BASKETS
    assert "till.csv: 4 baskets, 3 items" in chooser.screen.value
    assert "Filiale" in chooser.first_rows.value


def test_a_question_is_a_choice_and_gives_no_baskets_until_it_is_answered(rerun):
    chooser = rerun()
    send(chooser, "ages.csv", SURVEY)
    assert "How should ages.csv be read?" in chooser.status.value
    assert "read_baskets" not in chooser.status.value + str(chooser.answers.options)
    with pytest.raises(tk.InputError, match="no baskets from ages") as error:
        _ = chooser.baskets
    assert error.value._render_traceback_() == [str(error.value)]
    for index in range(1, len(chooser.answers.options)):
        chooser.answers.index = index
        assert list(chooser.baskets) == reproduced(chooser) and chooser.answers.index == index


def test_bins_are_chosen_from_menus_and_survive_a_restart(rerun):
    chooser = rerun()
    send(chooser, "ages.csv", SURVEY)
    choose(chooser, layout="table")
    chooser.answers.index = 1
    menus = chooser.menus
    assert menus.binned.value == "income"  # the column that the answer cut into bins
    menus.binned.value, menus.method.label = "income", "2 bins of equal count"
    assert sorted(map(chooser.baskets.count, chooser.baskets.item_columns["income"])) == [30, 30]
    assert list(rerun().baskets) == list(chooser.baskets)
    menus.method.label, menus.edges.value = "bins with my own edges", "25,000"
    assert chooser.baskets.count("income=25000 or less") == 6
    assert list(rerun().baskets) == list(chooser.baskets) == reproduced(chooser)


def test_bins_are_said_in_words_and_offered_only_for_columns_in_use(rerun):
    chooser = rerun()
    send(chooser, "ages.csv", SURVEY)
    choose(chooser, layout="table")
    assert chooser.labels[1].endswith("Cut into bins: “income”.")
    chooser.answers.index = 1
    chooser.menus.controls["leave_out"].value = ["sex"]
    assert [column for _, column in chooser.menus.binned.options] == ["home", "income"]


def test_a_restart_keeps_the_file_and_each_files_choices(rerun):
    chooser = rerun()
    send(chooser, "till.csv", TILL)
    choose(chooser, layout="long", header=True, item=["Ware"], tid=["Filiale", "Bon"])
    send(chooser, "later.csv", b"a,b\nb,c,d\na\n" * 5)
    assert chooser.baskets.source == "later.csv" and len(chooser.baskets) == 15
    chooser.menu.value = "till.csv"
    for again in rerun(), rerun("saved as.ipynb"):
        assert again.baskets.source == "till.csv" and list(again.baskets) == TILL_BASKETS


def test_no_other_file_takes_the_place_of_one_that_is_gone(rerun):
    chooser = rerun()
    for name in "a.csv", "b.csv":
        send(chooser, name, b"a,b\nb,c,d\na\n" * 5)
    chooser.path.unlink()
    again = rerun()
    with pytest.raises(tk.InputError, match="Cannot open"):
        _ = again.baskets
    again.menu.value = "a.csv"
    assert len(again.baskets) == 15


@pytest.mark.parametrize("content", [b"", b"%PDF-1.4\0\0\xff", b"PK\3\4 cut short"])
def test_a_file_that_cannot_be_read_leaves_no_old_baskets(rerun, content):
    chooser = rerun()
    send(chooser, "<b>.csv", content)
    assert "<b>" not in chooser.status.value + chooser.screen.value
    with pytest.raises(tk.InputError, match="no baskets from"):
        _ = chooser.baskets


def test_a_failure_inside_the_reader_leaves_the_form_usable(rerun, monkeypatch):
    chooser = rerun()
    with monkeypatch.context() as patch:
        patch.setattr(BasketFile, "read", lambda *_: bytearray(2**62))
        send(chooser, "huge.csv", b"a,b")
        chooser = rerun()
    assert "MemoryError" in chooser.status.value
    chooser.menu.value = "groceries.csv (sample)"
    assert len(chooser.baskets) == 9835


def test_your_own_data_from_upload_to_export_over_a_restart(lab, tmp_path):
    shutil.copy(ROOT / "notebooks/your_own_data.ipynb", lab.folder)
    (tmp_path / "cafe.csv").write_text("tea,cake\ncoffee,bagel,juice\nsoup\n" * 30, "utf-8")
    page = lab.open("your_own_data.ipynb")
    page.locator(".jp-CodeCell .cm-content").first.click()
    command(page, "notebook:run-cell")
    with page.expect_file_chooser() as dialog:
        page.locator(".widget-upload").click()
    dialog.value.set_files(tmp_path / "cafe.csv")
    expect(page.get_by_text("Using cafe.csv")).to_be_visible()
    (lab.folder / "uploads/later.csv").write_text("a,b\n", "utf-8")
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    command(page, "notebook:run-all-cells")
    with page.expect_download() as download:
        page.get_by_text("Download rules.csv").click()
    expect(page.get_by_text("From cafe.csv").last).to_be_visible()
    assert tk.Rule.from_counts("tea", "cake", both=30, x=30, y=30, total=90) in tk.read_rules(
        download.value.path()
    )
