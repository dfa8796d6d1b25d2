import numpy as np
import pandas as pd
import pytest

from proofs.empirical.table import load_table

TABLE = [[1.5, 1250.25], [-2, 60]]


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "table.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_table(path, **options).values.tolist()

    return read


@pytest.mark.parametrize(
    "content",
    [
        "1.5,1250.25\n-2,60",
        "\ufeff1.5,1250.25\r\n-2,60\r\n",
        "1.5,1250.25\r-2,60\r",
        "1.5;1250.25\n-2;60\n",
        "1,5;1250,25\n-2;60\n",
        "1,5;1.250,25\n-2;60\n",
        "1,5;1\u00a0250,25\n−2;60\n",
        "1,5\t1250,25\n-2\t60\n",
        "  1.5   1250.25\n   -2        60\n",
        '"1.5","1,250.25"\n"-2","60"\n',
        '"1,5","1250,25"\n-2,60\n',
        "1.5e0, +1.25025E3\n-2., 60\n",
        "\n1.5,1250.25,\n,,\n\n-2,60,\n \n",
        ",1.5,,1250.25\n,-2,,60\n",
        "x1,x2\n1.5,1250.25\n-2,60\n",
        '"width; in cm","height,\nin cm"\n1.5,1250.25\n-2,60\n',
        "width, cm;height, cm\n1.5;1250.25\n-2;60\n",
        "Größe;Maß\n1,5;1250,25\n-2;60\n".encode("cp1252"),
        "sep=;\na;b\n1,5;1250,25\n-2;60\n",
        "Survey of 2024,\na,b\n1.5,1250.25\n-2,60\n",
        "Survey, second part\n\na,b\n1.5,1250.25\n-2,60\n",
        "Survey\n1.5,1250.25\n-2,60\n",
        "Survey of 2024\na b\n1.5 1250.25\n-2 60\n",
        "Survey\nTaken in May, 2024, in Lyon\n\na,b\n1.5,1250.25\n-2,60\n",
        ",Survey,\n,a,b\n,1.5,1250.25\n,-2,60\n",
        "a;b\n1.5;1'250.25\n-2;60\n",
        "a;b\n1,5;1 250,25\n-2;60\n",
        "id,a,b\n1,1.5,1250.25\n2,-2,60\n",
        "id,a,b\n1.0,1.5,1250.25\n2.0,-2,60\n",
        "a,CustomerID,b\n1.5,1001,1250.25\n-2,1002,60\n",
        ",Unnamed: 0,a,b\n0,0,1.5,1250.25\n1,1,-2,60\n",
        '"a" "b"\n"1" 1.5 1250.25\n"2" -2 60\n',
        "a\tb\n1\t1.5\t1250.25\n2\t-2\t60\n",
        '"","a","b"\n"1",1.5,1250.25\n"2",-2,60\n',
        "# 2 rows\n1.5 1250.25\n-2 60\n",
        pd.DataFrame(TABLE, columns=["a", "b"]).to_csv(),
    ],
)
def test_every_way_of_saving_gives_the_same_table(read, content):
    assert read(content) == TABLE


@pytest.mark.parametrize(
    ("content", "table"),
    [
        ("1\n\n2.5\n", [[1], [2.5]]),
        ("height\n1\n2.5\n", [[1], [2.5]]),
        ('"x"\n"1" 5.1\n"2" 4.9\n', [[5.1], [4.9]]),
        ('Lengths\n""\nlen\n1\n2\n', [[1], [2]]),
        ("id\n1\n2\n", [[1], [2]]),
        ("income\n980\n1 250\n70\n", [[980], [1250], [70]]),
        ("yes,no\n7,3\n5,9\n", [[7, 3], [5, 9]]),
        ("1990,2001\n1985,1999\n", [[1990, 2001], [1985, 1999]]),
        ("1,2,3", [[1, 2, 3]]),
        ("0,1\n1,0\n", [[0, 1], [1, 0]]),
        ("1.250\t7\n2.125\t8\n", [[1.25, 7], [2.125, 8]]),
    ],
)
def test_small_tables(read, content, table):
    assert read(content) == table


def test_no_digit_is_lost(tmp_path):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(30, 4)) * 10.0 ** rng.integers(-300, 300, size=(30, 4))
    np.savetxt(tmp_path / "table.txt", X, header="a b c d")
    assert np.array_equal(load_table(tmp_path / "table.txt").values, X)


@pytest.mark.parametrize("cell", ["", "abc", "NaN", "-inf", "1e999", "#DIV/0!", "1_0", "5%", "1.2.3", "3-4"])
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize(("before", "row"), [("", 1), ("a|b|c\n", 2), ("a|b|c\n\n7|8|9\n", 4)])
def test_a_bad_cell_is_named_by_row_and_column(read, cell, delimiter, before, row):
    with pytest.raises(ValueError, match=f"row {row}, column 2: "):
        read(f"{before}4|{cell}|6\n7|8|9\n3|2|1\n".replace("|", delimiter))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no rows of numbers"),
        ("a,b\n", "no rows of numbers"),
        ("1,2\n3\n5,6\n", "row 2, column 2: the value is missing"),
        ("1,2\n3,4,5\n6,7\n", "row 2, column 3: '5'"),
        ("NA,NA\n1,2\n", "row 1, column 1: 'NA'"),
        ("?,?\n1,2\n", r"row 1, column 1: '\?'"),
        ("#REF!\n1\n2\n", "row 1, column 1: '#REF!'"),
        ("height\noops\n1\n2\n", "row 2, column 1: 'oops'"),
        ("a,b\n1,5,2,5\n3,5,4,5\n", "row 2, column 3: '2' lies beyond the 2 named columns"),
        ("1,5;2\n2.5;3\n", "row 2, column 1: '2.5' does not fit"),
        (",a\n7,1\n3,2\n", "row 2, column 1: '7' may be data or a row's name"),
        ("1,2\n3,\x1b[2J\n", r"'\\x1b\[2J'"),
        ("a,b\nmissing,\n3,4\n5,6\n", "row 2, column 1: 'missing'"),
        ("a,b\noops,\n3,4\n5,6\n", "row 2, column 1: 'oops'"),
        ("a,b,c\nx,y,\n3,4,5\n", "row 2, column 1: 'x'"),
        ("oops,\n3,4\n5,6\n", "row 1, column 1: 'oops' may be a title, .* --skip 1"),
        ('a\n1.5\n""\n2\n', "row 3, column 1: the value is missing"),
        ("id,a\n7,1\n3,2\n", "row 2, column 1: '7' may be data or a row's name; pass --columns 2 "),
        ('"a" "b"\n"7" 1 2\n"3" 3 4\n', "row 2, column 1: '7' may be data .* --columns 2-3 "),
        ("a,kind,b,c\n1,cat,2,3\n4,dog,5,6\n", "row 2, column 2: 'cat' .* --columns 1,3-4 "),
        ("1\t2\n".encode("utf-16"), "save it as CSV UTF-8"),
    ],
)
def test_a_faulty_file_is_refused(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content)


@pytest.mark.parametrize(
    ("content", "option", "readings"),
    [
        ("1,250;3\n2,500;4\n", "decimal", {",": [[1.25, 3], [2.5, 4]], ".": [[1250, 3], [2500, 4]]}),
        ("1.250;3\n980;4\n", "decimal", {".": [[1.25, 3], [980, 4]], ",": [[1250, 3], [980, 4]]}),
        ("height\n1,5\n2,25\n", "decimal", {",": [[1.5], [2.25]]}),
        ("1,05\n2,25\n", "delimiter", {",": [[1, 5], [2, 25]]}),
        ("0,1,2\n1.5,2,3\n", "header", {True: [[1.5, 2, 3]], False: [[0, 1, 2], [1.5, 2, 3]]}),
        ("year;income\n2019;1.250\n2020;980\n", "decimal", {",": [[2019, 1250], [2020, 980]]}),
        ("1.250;7\n2.125;8\n", "decimal", {".": [[1.25, 7], [2.125, 8]], ",": [[1250, 7], [2125, 8]]}),
        ("2019\t1.250\n2020\t980\n", "decimal", {",": [[2019, 1250], [2020, 980]]}),
        ("income\n1,250.50\n13,000.25\n", "decimal", {".": [[1250.5], [13000.25]]}),
        ("income\n1.250,50\n13.000,25\n", "decimal", {",": [[1250.5], [13000.25]]}),
        ("income\n1 250\n2 980\n", "decimal", {".": [[1250], [2980]]}),
        ("net income\n1 250\n2 980\n", "delimiter", {" ": [[1, 250], [2, 980]]}),
        ("Population\n2019,2020,2021\n1,2,3\n4,5,6\n", "header", {True: [[1, 2, 3], [4, 5, 6]]}),
        ("Population,,\n2019,2020,2021\n1,2,3\n", "header", {True: [[1, 2, 3]]}),
        ("Survey, 2024\na,b\n1.5,2\n3,4\n", "header", {True: [[1.5, 2], [3, 4]]}),
        ("Survey, 2024\na,b\n1.5,2\n3,4\n", "skip", {1: [[1.5, 2], [3, 4]], 2: [[1.5, 2], [3, 4]]}),
        ("width,mass\ncm,kg\n1,2\n", "header", {True: [[1, 2]]}),
    ],
)
def test_an_ambiguous_file_names_the_option_that_settles_it(read, content, option, readings):
    with pytest.raises(ValueError, match=rf"row \d, column \d: .*--{option}"):
        read(content)
    for value, table in readings.items():
        assert read(content, **{option: value}) == table


def test_a_title_above_one_column_of_decimal_commas(read):
    content = "Lengths\nlen\n1,5\n2,25\n"
    with pytest.raises(ValueError, match="'1,5' may be one number or several"):
        read(content)
    assert read(content, decimal=",", header=True) == read(content, decimal=",", skip=1) == [[1.5], [2.25]]


@pytest.mark.parametrize("row", ["missing,", "oops,", "missing,missing", "NA,none"])
def test_a_header_option_does_not_excuse_a_bad_first_row(read, row):
    with pytest.raises(ValueError, match="row 2, column 1"):
        read(f"a,b\n{row}\n3,4\n5,6\n", header=True)


PETS = 'id,kind,"mass, kg",age,2020\n7,cat,4.5,2,8\n3,dog,9,,6\n'


@pytest.mark.parametrize(
    ("columns", "table"),
    [
        ("3", [[4.5], [9]]),
        ('2020, "mass, kg"', [[8, 4.5], [6, 9]]),
        ("id,5-", [[7, 8], [3, 6]]),
        ("1-1,id", [[7], [3]]),
    ],
)
def test_chosen_columns(read, columns, table):
    assert read(PETS, columns=columns, header=True) == table


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ("weight", "no column is named 'weight'; the names are .'id', 'kind'"),
        ("4-9", "within the columns 1 to 5"),
        ("0", "within the columns 1 to 5"),
        ("", "takes names, numbers or ranges"),
        ("age", "row 3, column 4: the value is missing"),
    ],
)
def test_bad_choices(read, columns, message):
    with pytest.raises(ValueError, match=message):
        read(PETS, columns=columns, header=True)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("town,a,b\nAyr,1,2\nEly,3,4\nTotal,4,6\n", "row 4, column 1: 'Total'"),
        ("town,2019,2020\nAyr,1,2\nEly,3,4\n", "row 1, column 2: '2019' .*--header"),
    ],
)
def test_leaving_out_the_row_names_makes_no_point_of_a_heading_or_a_total(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content, columns="2-")
