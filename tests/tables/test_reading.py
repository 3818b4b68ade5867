import csv
import datetime
import gzip
import io
import json

import polars
import pytest
import xlsxwriter
from hypothesis import assume, given
from hypothesis import strategies as st

from tasci import InputError
from tasci.tables.reading import open_table

NAMES = ["id", "review", "stars"]
ROWS = [["007", "The café’s crème, “divine”; 5€", "5"], ["008", 'Two\nlines and a 12" pizza', "2"], ["009", "", "3"]]


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


CLEAN = as_csv([NAMES, *ROWS])
OBJECTS = [dict(zip(NAMES, row, strict=True)) for row in ROWS]


def read(source, **options):
    with open_table(source, **options) as table:
        rows = [list(row) for row in table.rows()]
        assert table.row_count == len(rows)
        return [column.name for column in table.columns], rows, " ".join(table.notes)


@pytest.fixture
def saved(tmp_path):
    def save(content, name="reviews.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


SAVED_AS = {
    "clean.csv": CLEAN,
    **{f"{name}.csv": CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252")},
    "semicolons.CSV": as_csv([NAMES, *ROWS], delimiter=";"),
    "pipes.csv": as_csv([NAMES, *ROWS], delimiter="|", quoting=csv.QUOTE_ALL),
    "stated.csv": "sep=;\n" + as_csv([NAMES, *ROWS], delimiter=";"),
    "excel-unicode.txt": as_csv([NAMES, *ROWS], delimiter="\t").encode("utf-16"),
    "old-mac.csv": CLEAN.replace("\r\n", "\r"),
    "title.csv": "Customer reviews, March\n\n" + CLEAN,
    "heading-like-title.csv": "Customer reviews\n" + CLEAN,
    "wide-details.csv": "Made by,Acme,on,2026-01-02\n\n" + CLEAN,
    "nested.json": json.dumps({"message": "Success", "data": {"reviews": OBJECTS}}),
    "split.json": json.dumps({"columns": NAMES, "data": ROWS}),
    "padded-title.csv": "Customer reviews,,\n" + CLEAN,
    "details.csv": "Exported,2026-01-02\nShop,North\n" + CLEAN,
    "groups.csv": "About,,Score\n" + CLEAN,
    "units.csv": as_csv([NAMES, ["no.", "", "points"], *ROWS]),
    "leftovers.csv": CLEAN + ",,\n,,\n\n",
    "total.csv": CLEAN + "Total,,10\n",
    "margins.csv": as_csv(["", *row, ""] for row in [NAMES, *ROWS]),
    "packed.csv.gz": gzip.compress(CLEAN.encode()),
    "list.json": json.dumps(OBJECTS, indent=1),
    "api.json": json.dumps({"page": 1, "items": OBJECTS}),
    "pandas.json": json.dumps({name: {str(i): row[name] for i, row in enumerate(OBJECTS)} for name in NAMES}),
    "lines.jsonl": "\n\n".join(map(json.dumps, OBJECTS)),
    "lines.json": "\n".join(map(json.dumps, OBJECTS)),
}


@pytest.mark.parametrize("name", SAVED_AS)
def test_every_way_of_saving_gives_the_same_table(saved, name):
    assert read(saved(SAVED_AS[name], name))[:2] == (NAMES, ROWS)


@pytest.mark.parametrize("name", SAVED_AS)
def test_a_stream_needs_no_file_name(name):
    content = SAVED_AS[name]
    assert read(io.BytesIO(content.encode() if isinstance(content, str) else content))[:2] == (NAMES, ROWS)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize("last", ["très bon", "£5", "it’s", "â€™ Ã© ðŸ˜Š"])
def test_the_only_unusual_character_may_come_late(saved, encoding, last):
    if encoding == "cp1252" and "ðŸ" in last:
        last = "naïve – “so”"
    content = "id,review\n" + "1,plain words here\n" * 20_000 + f"2,{last}\n"
    assert read(saved(content.encode(encoding)))[1][-1] == ["2", last]


def test_utf8_that_is_mostly_emoji_or_other_scripts(saved):
    rows = [["1", "😍🔥👍" * 5], ["2", "ممتاز 很好 ðŸ‘\x8d \x1b[31m"]] * 8_000
    assert read(saved(as_csv([["id", "review"], *rows])))[1] == rows


@given(
    st.lists(st.text(st.sampled_from(list('ab ,;\t"\n\r|é')), max_size=12), min_size=1, max_size=8),
    st.sampled_from(",;\t"),
)
def test_any_cells_come_back(texts, separator):
    assume(separator != "\t" or not any("\t" in text and "\n" in text for text in texts))  # could be unquoted TSV
    rows = [[str(index), text] for index, text in enumerate(texts)]
    content = as_csv([["id", "review"], *rows], delimiter=separator)
    assert read(io.BytesIO(content.encode()), kind="csv")[1] == rows


@pytest.mark.parametrize(
    ("content", "names", "rows"),
    [
        ("a,,a,a_2\nw,x,y,z", ["a", "column_2", "a_3", "a_2"], [["w", "x", "y", "z"]]),
        (",review\n0,Good", ["column_1", "review"], [["0", "Good"]]),
        ("review,\nGood,Ann\nBad,Bo", ["review", "column_2"], [["Good", "Ann"], ["Bad", "Bo"]]),
        ("id, review\n1, \"Good, cheap\"", ["id", "review"], [["1", "Good, cheap"]]),
        ("id,review\n1\n,\n\n2,Bad", ["id", "review"], [["1", ""], ["", ""], ["2", "Bad"]]),
        ("review\nGood, cheap\n\nBad,slow\n\"A\nB\"\n", ["review"], [["Good, cheap"], [""], ["Bad,slow"], ["A\nB"]]),
        ("Survey 2026\n\ncomment\nGood", ["comment"], [["Good"]]),
        ("5,Great product\n1,It broke", ["column_1", "column_2"], [["5", "Great product"], ["1", "It broke"]]),
        ("It broke.\nI love it.", ["column_1"], [["It broke."], ["I love it."]]),
        ('id\treview\n1\t"Best" ever\n2\t"Odd', ["id", "review"], [["1", '"Best" ever'], ["2", '"Odd']]),
        ("review,a,b\nBad,N/A,N/A\nGood,5,30", ["review", "a", "b"], [["Bad", "N/A", "N/A"], ["Good", "5", "30"]]),
        ("review,stars\n,N/A\nGood,5", ["review", "stars"], [["", "N/A"], ["Good", "5"]]),
        ("a,b,Why?\nNever,Today,Cold\n4,5,Hot", ["a", "b", "Why?"], [["Never", "Today", "Cold"], ["4", "5", "Hot"]]),
        ("Bo,It was cold.\nAl,Fine", ["column_1", "column_2"], [["Bo", "It was cold."], ["Al", "Fine"]]),
        ("Name;Notes, if any\nBo;Good, cheap", ["Name", "Notes, if any"], [["Bo", "Good, cheap"]]),
        ("Q1,Q2\nHow old are you?,Why?\n9,Slow", ["Q1: How old are you?", "Q2: Why?"], [["9", "Slow"]]),
        ("id,review\n1,Tikka ₹230", ["id", "review"], [["1", "Tikka ₹230"]]),
        ("id,review\nThe first row ends in a NUL\0,x", ["id", "review"], [["The first row ends in a NUL\0", "x"]]),
        ("id,review\n", ["id", "review"], []),
        ("id,review\n1,'=1+1\n2,'tis good", ["id", "review"], [["1", "=1+1"], ["2", "'tis good"]]),
        (
            "ID,Which do you use?,,Why?\n,App,Site,Open-Ended Response\n1,App,,It is quick",
            ["ID", "Which do you use?: App", "Which do you use?: Site", "Why?"],
            [["1", "App", "", "It is quick"]],
        ),
        (
            'StartDate,Q1,Q2\nStart Date,How old are you?,What went wrong?\n'
            '"{""ImportId"":""s""}",{},{}\n2026-01-01,30,All',
            ["StartDate", "Q1: How old are you?", "Q2: What went wrong?"],
            [["2026-01-01", "30", "All"]],
        ),
    ],
)  # fmt: skip
def test_headings_and_rows(saved, content, names, rows):
    assert read(saved(content))[:2] == (names, rows)


def test_the_heading_row_can_be_named(saved):
    path = saved("a,b\nc,d\ne,f")
    assert read(path, header_row=2)[:2] == (["c", "d"], [["e", "f"]])
    assert len(read(path, header_row=0)[1]) == 3


@pytest.mark.parametrize(
    "lines",
    [
        ["Good food, slow service", "", '"Fresh" fish, they said', "Nice staff, bad beds"],
        ["Great product", "Bad"],
        ["Paid 1,200 for it", "Got 2,000 back"],
        ["[Update] it broke"],
        ["Price, location, staff all great.", "Food was cold."],
        ["5 stars", "Great food, 5 stars"],
    ],
)
def test_lines_of_prose_are_not_taken_for_a_table(saved, lines):
    assert read(saved("\n".join(lines) + "\n\n", "notes.txt"))[1] == [[line] for line in lines]


def test_json_keeps_types_and_keys_that_come_late(saved):
    path = saved('{"text": "a", "n": 1}\n{"text": null, "tags": ["x"], "n": NaN}', "r.jsonl")
    assert read(path)[:2] == (["text", "n", "tags"], [["a", 1, None], [None, None, ["x"]]])
    one_line = saved('{"review": {"text": "a"}, "tags": [{"name": "x"}]}', "r.jsonl")
    assert read(one_line)[:2] == (["review.text", "tags"], [["a", [{"name": "x"}]]])
    assert read(saved('["a", "b"]', "r.json"))[1] == [["a"], ["b"]]


def test_a_workbook_is_read_from_its_feedback_sheet(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "r.xlsx", {"default_date_format": "yyyy-mm-dd"}) as workbook:
        workbook.add_worksheet("About").write_column(0, 0, ["Notes", "This was exported for the team."])
        workbook.add_worksheet("Blank")
        sheet = workbook.add_worksheet("March")
        sheet.write(0, 1, "Reviews of the month")
        sheet.write_row(2, 1, ["id", "review", "stars", "day"])
        sheet.write_row(3, 1, ["007", "Good", 5, datetime.date(2026, 3, 1)])
        sheet.write_row(4, 1, ["008", None, 2.5])
        workbook.add_worksheet("April").write_column(0, 2, ["review", "Bad", None, "Fine"])
    names, rows, notes = read(tmp_path / "r.xlsx")
    assert names == ["id", "review", "stars", "day"]
    assert rows == [["007", "Good", 5, datetime.date(2026, 3, 1)], ["008", None, 2.5, None]]
    assert "Not read: 'About', 'Blank', 'April'" in notes
    assert read(tmp_path / "r.xlsx", sheet="April")[1] == [["Bad"], [None], ["Fine"]]
    with pytest.raises(InputError, match="no worksheet 'May'"):
        read(tmp_path / "r.xlsx", sheet="May")


def test_parquet(tmp_path):
    polars.DataFrame(OBJECTS).write_parquet(tmp_path / "plain")
    assert read((tmp_path / "plain").rename(tmp_path / "r[1].parquet"))[:2] == (NAMES, ROWS)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("r.csv", 'id,review\n1,"two\nlines"\n2,"open\n3,fine', "broken quoting.*line 4"),
        ("r.csv", 'id,review\n1,"open\n2,"closed"', "broken quoting.*line 2"),
        ("r.tsv", 'id\treview\n1\t"two\nlines"\n2\t"open\n', "broken quoting.*line 4"),
        ("r.csv", "id,review\n1,fine\n2,good, cheap\n3,fine", "line 3 has 3 cells"),
        ("r.csv", "name,notes\nAnn,fine\nBo,poor,product\nCy,fine", "line 3 has 3 cells"),
        ("r.csv", "\n \n", "empty"),
        ("r.jsonl", '{"text": "a"}\n{"text": "b"}\n{"text": ', "line 3 is not valid JSON"),
        ("r.json", "[" * 100_000, "nested too deeply"),
        ("r.csv.gz", gzip.compress(CLEAN.encode())[:-12], "gzip archive is damaged"),
        ("r.xlsx", b"PK\x03\x04 and no more", "workbook"),
        ("r.parquet", b"PAR1 and no more", "Parquet"),
        ("r.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 9, "not text"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_broken_file_is_refused_with_the_cause(saved, name, content, message):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        read(saved(content, name))


def test_an_archive_that_inflates_a_thousandfold_is_refused(saved):
    with pytest.raises(InputError, match="unpacks to over"):
        read(saved(gzip.compress(b"a" * 10_000_000) * 30, "r.csv.gz"))


def test_another_encoding_can_be_named(saved):
    assert read(saved("review\nПлохо".encode("cp1251")), encoding="cp1251")[1] == [["Плохо"]]
