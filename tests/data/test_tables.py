from datetime import timedelta

import numpy as np
import openpyxl
import pandas as pd
import pytest

from lecture_utils.data.datasets import AUTO_MPG_PATH, load_auto_mpg
from lecture_utils.data.tables import layout
from lecture_utils.data.tables.preparation import prepare
from lecture_utils.data.tables.reader import read_table

CLEAN = "city,area,price\nOslo,50.5,1200\nNone,61.25,1340\nLot #2,70.125,980\n"
TABLE = pd.DataFrame(
    {"city": ["Oslo", "None", "Lot #2"], "area": [50.5, 61.25, 70.125], "price": [1200, 1340, 980]}
)
ROWS = [list(TABLE), *TABLE.to_numpy().tolist()]
GERMAN = CLEAN.replace(",", ";").replace(".", ",")


@pytest.fixture
def read(tmp_path):
    def save_and_read(content, **options):
        path = tmp_path / "table.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_table(path, **options)

    return save_and_read


def workbook(path, **sheets):
    book = openpyxl.Workbook()  # its first sheet stays empty
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path / "book.xlsx")
    return path / "book.xlsx"


SAME_TABLE = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "decimal commas": GERMAN,
    "quoted decimal commas": '"' + GERMAN.replace(";", '","').replace("\n", '"\n"')[:-1],
    "thousands points": GERMAN.replace("1200", "1.200"),
    "thousands commas": CLEAN.replace("1200", '"1,200"'),
    "thousands spaces": GERMAN.replace("1200", "1\u00a0200"),
    "sep line": "sep=;\n" + GERMAN,
    "windows": CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "spaces": CLEAN.replace(",", " , "),
    "title": "Flats\n\n" + CLEAN,
    "title with commas": "Flats, 2024\nOslo, Bergen\n" + GERMAN,
    "padded title": "Flats,,\n,,\n" + CLEAN,
    "export details": "Author,Office\nRows,3\n\n" + CLEAN,
    "comments": '# one, two, three\n# a 5" pipe\n' * 40 + CLEAN + "# the, very, last, line\n",
    "empty rows": CLEAN.replace("\nNone", "\n\n,,\nNone") + ",,\n\n",
    "empty columns": "".join(f",{line},\n" for line in CLEAN.splitlines()),
    "separator after the data only": CLEAN.replace("0\n", "0,\n"),
    "footnote": CLEAN + "Prices of 2024\n",
    "note of two cells": CLEAN + "Checked by,the office\n",
    "padded note of two cells": CLEAN + ",,\nChecked by,the office,\n",
    "note with a number": CLEAN + "Updated:,2024,\nSource: land registry,,\n",
    "files joined": CLEAN.replace("\nLot", "\n\ufeffcity,area,price\nLot"),
    "pages": CLEAN.replace("\nLot", "\n\ncity,area,price\nLot"),
    "padded footnote": CLEAN + "Source: land registry,,\n",
}


@pytest.mark.parametrize("form", SAME_TABLE)
def test_every_form_gives_the_clean_table(read, form):
    pd.testing.assert_frame_equal(read(SAME_TABLE[form]), TABLE)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [(name, "gbk") for name in ["面积", "年", "城市", "温度℃", "状态码", "张喆"]]
    + [(name, "cp1252") for name in ["température", "Größe", "price €", "Zürich"]]
    + [("區域面積", "big5"), ("売り上げ", "cp932"), ("площадь", "cp1251")]
    + [(name, code) for name in ["面积", "−é", "✅"] for code in ["utf-8", "utf-8-sig", "utf-16"]],
)
@pytest.mark.parametrize("n_rows", [1, 5000])
def test_encodings_that_excel_writes(read, capsys, name, encoding, n_rows):
    table = read((f"{name},y\n" + "1.5,2\n" * n_rows).encode(encoding))
    assert table.to_dict("list") == {name: [1.5] * n_rows, "y": [2] * n_rows}
    said = capsys.readouterr().out
    assert said.count("\n") == said.count("encoding=") == (not encoding.startswith("utf"))


@pytest.mark.parametrize(
    ("word", "encoding"), [("北京市", "gbk"), ("Straße Ø", "utf-16"), ("é", "utf-8")]
)
def test_the_only_foreign_word_may_come_last(read, word, encoding):
    content = "a,b\r\n" + "x,2\r\n" * 50_000 + f"{word},3\r\n"
    assert read(content.encode(encoding))["a"].iloc[-1] == word


AMBIGUOUS = [
    ("x;y\n1.234;5\n", "'x' has '1.234' in row 2", {"decimal": ","}, {"x": [1234], "y": [5]}),
    ('x,y\n"1,234",5\n', "decimal=", {"decimal": ","}, {"x": [1.234], "y": [5]}),
    ("x\n1,5\n2,5\n", "sep=';'", {"sep": ";"}, {"x": [1.5, 2.5]}),
    ("x y\n1   2\n", "sep=' '", {"sep": " "}, {"x": [1], "y": [2]}),
    ("x y\n1 200\n", "sep=' '", {"sep": " "}, {"x": [1], "y": [200]}),
    ("1,2\n3,4\n", "header=False", {"header": False}, {"column_1": [1, 3], "column_2": [2, 4]}),
    ("k,2020\na,1\nb,2\n", "header=True", {"header": True}, {"k": ["a", "b"], "2020": [1, 2]}),
    ("x,y\nm,s\n1,2\n3,4\n", r"skip=\[2\]", {"skip": [2]}, {"x": [1, 3], "y": [2, 4]}),
    ("x,y\n1,2\n3\n4,5\n", r"Row 3 .* 2 cells", {"skip": [3]}, {"x": [1, 4], "y": [2, 5]}),
    ("x,y\n1,2,3\n4,5\n6,7\n", r"Row 2 .* 2 cells", {"skip": [2]}, {"x": [4, 6], "y": [5, 7]}),
    ("x,y\n1,2\n3,4\n合计,6\n", r"skip=\[4\]", {"skip": [4]}, {"x": [1, 3], "y": [2, 4]}),
    ("x,y\n" + "1,2\n" * 5 + "5,10\n", "summary", {"skip": [7]}, {"x": [1] * 5, "y": [2] * 5}),
    ('x  y\tz\n1  2\t"a b"\n', "sep=' '", {"sep": " "}, {"x": [1], "y": [2], "z": ["a b"]}),
    ("x\n1\n".encode("utf-16-le"), "utf-16-le", {"encoding": "utf-16-le"}, {"x": [1]}),
]


@pytest.mark.parametrize(("content", "message", "options", "expected"), AMBIGUOUS)
def test_an_ambiguous_file_names_the_option_that_settles_it(
    read, content, message, options, expected
):
    with pytest.raises(ValueError, match=message):
        read(content)
    assert read(content, **options).to_dict("list") == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("x,y\n", "no data below row 1"),
        ("x,y\n1,2\n3,4\n\nu,v\n5,6\n7,8\n", "row 1 .* row 5 .* look like column names"),
        ("x,x \n1,2\n", "2 columns are named 'x'"),
        ('x,y\n1,"2\n3,4\n', "quotation mark"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old .xls"),
        (b"PK\x03\x04broken", "damaged"),
    ],
)
def test_an_unusable_file_is_explained(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content)


def test_a_late_cell_can_prove_the_decimal_mark(read):
    table = read("x;y\n" + "1;2\n" * 4000 + "1.234;0,5\n")
    assert table.iloc[-1].tolist() == [1234, 0.5]


def test_missing_values(read):
    table = read("x,y\n?,1\nNA ,2\n,3\n#DIV/0!,4\n−5,6\n")
    np.testing.assert_array_equal(table["x"], [np.nan] * 4 + [-5])


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("#,x", ["#", "x"]),
        (",x", ["column_1", "x"]),
        ("x,2020", ["x", "2020"]),
        ("2021年,2020年", ["2021年", "2020年"]),
    ],
)
def test_unusual_names(read, line, names):
    assert read(line + "\n0,5\n1,7\n").to_dict("list") == {names[0]: [0, 1], names[1]: [5, 7]}


def test_a_stray_word_in_the_first_row_is_kept_as_data(read):
    assert read("x,y\n\noops,1\n2,3\n4,5\n")["x"].tolist() == ["oops", "2", "4"]


def test_auto_mpg_reads_as_pandas_reads_it():
    pd.testing.assert_frame_equal(read_table(AUTO_MPG_PATH), load_auto_mpg())


def test_xlsx_with_a_title_a_margin_and_a_number_stored_as_text(tmp_path):
    rows = [["Flats"], [], *([None, *row] for row in ROWS), [], ["Prices of 2024"]]
    rows[3][2] = "50.5"
    pd.testing.assert_frame_equal(read_table(workbook(tmp_path, flats=rows)), TABLE)


def test_several_sheets_need_a_choice(tmp_path):
    path = workbook(tmp_path, notes=[["Read me"]], flats=ROWS)
    with pytest.raises(ValueError, match=r"\['notes', 'flats'\].*sheet="):
        read_table(path)
    pd.testing.assert_frame_equal(read_table(path, sheet="flats"), TABLE)


def test_size_limit_counts_an_xlsx_unpacked(tmp_path, monkeypatch):
    path = workbook(tmp_path, flats=ROWS * 100)
    monkeypatch.setattr(layout, "MAX_BYTES", path.stat().st_size)
    with pytest.raises(ValueError, match=r"Unpacked, book\.xlsx takes"):
        read_table(path)
    monkeypatch.setattr(layout, "MAX_BYTES", 10)
    with pytest.raises(ValueError, match=r"^book\.xlsx takes"):
        read_table(path)


def test_last_rows_with_gaps_are_not_notes(read):
    assert len(read(CLEAN + "Bergen,,\n")) == len(read(CLEAN + "\nBergen,55,\n")) == 4
    assert len(read(CLEAN + "Bergen,unknown,unknown\n")) == 4


@pytest.mark.parametrize("gap", [[], [[]]])
def test_a_note_of_two_cells_below_a_sheet(tmp_path, gap):
    rows = [*ROWS, *gap, ["Checked by", "the office"]]
    pd.testing.assert_frame_equal(read_table(workbook(tmp_path, flats=rows)), TABLE)


def test_every_cell_of_a_merged_range_has_its_value(tmp_path):
    rows = [
        ["Flats"],
        ["city", "a", "b"],
        ["Oslo", 1, 2],
        [None, 3],
        ["Bergen", 5, 6],
        [None, 7, 8],
    ]
    path = workbook(tmp_path, flats=[*rows, ["Source: the registry"]])
    book = openpyxl.load_workbook(path)
    for cells in ("A1:C1", "A3:A4", "A5:A6", "B4:C4", "A7:C7"):
        book["flats"].merge_cells(cells)
    book.save(path)
    expected = {"city": ["Oslo"] * 2 + ["Bergen"] * 2, "a": [1, 3, 5, 7], "b": [2, 3, 6, 8]}
    assert read_table(path).to_dict("list") == expected


@pytest.mark.parametrize("sep", ["\t", ","])
def test_row_names_as_r_writes_them(read, sep):
    table = read('"x" "y"\n"1" 5 2.5\n"2" 6 3.5\n'.replace(" ", sep))
    assert table.to_dict("list") == {"column_1": [1, 2], "x": [5, 6], "y": [2.5, 3.5]}


def test_months_after_a_point_stay_apart(read):
    X, _ = prepare(read("month,y\n" + "".join(f"2021.{m},{m % 5}\n" for m in range(1, 13))), "y")
    assert X["month"].tolist() == [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334]


def test_the_error_for_a_stray_word_offers_an_option_that_works(read):
    content = "Flats\n\nbuilt,y\n1980,1\n\n1981,2\n未知,3\n1983,4\n"
    with pytest.raises(ValueError, match=r"row 7 of the file has '未知'.* missing=\['未知'\]"):
        prepare(read(content), "y")
    np.testing.assert_array_equal(
        read(content, missing=["未知"])["built"], [1980, 1981, np.nan, 1983]
    )


@pytest.mark.parametrize("marker", [-200, -200.0, "-200"])
def test_a_number_can_mean_missing(read, marker):
    table = read("x;y\n-200,0;1\n1,5;-200\n", missing=[marker])
    np.testing.assert_array_equal(table, [[np.nan, 1], [1.5, np.nan]])


def test_rows_keep_their_number_in_the_file_until_the_index_is_reset(read):
    table = read("Title\nx,y\n3,1\n1,2\n\ninf,3\n2,4\n").sort_values("y", ascending=False)
    with pytest.raises(ValueError, match="infinity in row 6 of the file"):
        prepare(table[table["y"] > 1], "y")
    with pytest.raises(ValueError, match="infinity in row 1,"):
        prepare(table.reset_index(drop=True), "y")


def test_the_decimal_mark_reaches_numbers_with_units(read):
    content = "price;y\n1.200 €;1\n950 €;2\n"
    with pytest.raises(ValueError, match="read_table decimal="):
        prepare(read(content), "y")
    assert prepare(read(content, decimal=","), "y")[0]["price"].tolist() == [1200, 950]


def test_a_wrong_path_says_where_paths_start_and_what_is_there(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "flats.csv").write_text(CLEAN)
    with pytest.raises(FileNotFoundError, match=r"Paths start in .* flats\.csv") as error:
        read_table("data/flat.csv")
    assert str(tmp_path) in str(error.value)


def test_durations_in_a_sheet_become_days(tmp_path):
    rows = [["wait", "y"], *([timedelta(hours=6 * i), i % 3] for i in range(1, 13))]
    X, _ = prepare(read_table(workbook(tmp_path, waits=rows), missing=[-1]), "y")
    assert X["wait"].tolist() == [i / 4 for i in range(1, 13)]
