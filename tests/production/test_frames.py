import datetime

import pandas
import polars
import pyarrow
import pytest

import tasci
from tasci.tables.writing.flat import OWN_COLUMNS

KINDS = [pandas.DataFrame, polars.DataFrame, pyarrow.table, pyarrow.record_batch]
COLUMNS = {
    "review": ["Lovely staff, but the room was filthy.", None, "", "I came on Monday."],
    "category": ["hotel", "inn", None, "inn"],
    "day": [datetime.date(2025, 1, 1), None, None, None],
}


def rows(frame):
    if isinstance(frame, pandas.DataFrame):
        return frame.astype(object).where(frame.notna(), None).to_dict("records")
    return frame.to_dicts() if isinstance(frame, polars.DataFrame) else frame.to_pylist()


@pytest.mark.parametrize("kind", KINDS[:3])
def test_the_labels_are_the_librarys(analyzer, texts, same_labels, kind):
    same_labels(rows(analyzer.analyze_frame(kind({"id": list(range(len(texts))), "review": texts}), "review")))


@pytest.mark.parametrize("kind", KINDS)
def test_the_same_kind_comes_back_with_every_row_column_and_null(analyzer, kind):
    result = analyzer.analyze_frame(frame := kind(COLUMNS), "review")
    assert type(result) is type(frame)
    assert list(rows(result)[0]) == ["review", "category_2", "day", *OWN_COLUMNS]
    assert [(r["row"], r["text"], r["category_2"], r["day"], r["term"], r["start"]) for r in rows(result)] == [
        (0, COLUMNS["review"][0], "hotel", COLUMNS["day"][0], "staff", 7),
        (0, COLUMNS["review"][0], "hotel", COLUMNS["day"][0], "room", 22),
        (1, None, "inn", None, None, None),
        (2, "", None, None, None, None),
        (3, COLUMNS["review"][3], "inn", None, None, None),
    ]
    assert rows(frame) == rows(kind(COLUMNS))


@pytest.mark.parametrize("kind", KINDS[:3])
@pytest.mark.parametrize("cells", [[], [None]])
def test_an_empty_frame_keeps_its_columns(analyzer, kind, cells):
    result = analyzer.analyze_frame(kind({"text": cells}), "text")
    assert result.shape == (len(cells), len(OWN_COLUMNS))
    assert len(analyzer.analyze_frame(kind(COLUMNS)[:0], "review")) == 0


def test_pandas_keeps_its_index_and_types(analyzer):
    index = pandas.MultiIndex.from_tuples([("a", 1), ("a", 1), ("b", 2)], names=["shop", "visit"])
    frame = pandas.DataFrame(
        {0: pandas.Series(["Good food, bad wine.", "Cut off \ud83d", float("nan")], dtype=object), "n": [1, 2, 3]}
    ).set_axis(index)
    frame["kind"], frame["at"] = pandas.Categorical(list("xyx")), pandas.Timestamp("2025-01-01", tz="Asia/Tokyo")
    result = analyzer.analyze_frame(frame, 0)
    pandas.testing.assert_frame_equal(result[frame.columns], frame.iloc[result["row"]])
    assert result["term"].tolist()[:2] == ["food", "wine"]


def test_a_table_from_pandas_goes_back_with_its_index_and_types(analyzer):
    frame = pandas.DataFrame({"review": ["Good food", ""], "start": pandas.array([2**60 + 1, None])}, index=["a", "b"])
    frame.index.name = "category"
    for result in (
        analyzer.analyze_frame(pyarrow.table(frame), "review").to_pandas(),
        analyzer.analyze_frame(frame, "review"),
    ):
        assert (result.index.name, list(result.index), result["start_2"].iloc[0]) == (
            "category_2",
            ["a", "b"],
            2**60 + 1,
        )


def test_a_table_that_polars_exported(analyzer):
    table = pyarrow.table(polars.DataFrame(COLUMNS | {"tags": [[{"name": "a", "raw": b"b"}]] * 4}))
    assert analyzer.analyze_frame(table, "review")["term"].to_pylist()[:2] == ["staff", "room"]


def test_a_very_long_text_is_not_repeated_for_each_aspect(analyzer):
    result = analyzer.analyze_frame(pyarrow.table({"review": ["Good food. Bad wine." + " " * 40_000]}), "review")
    assert (len(result), result["review"].null_count, result["text"].null_count) == (2, 1, 1)


@pytest.mark.parametrize(
    ("frame", "message"),
    [
        (polars.DataFrame({"a": ["x"]}), "no column is named 'review'. The columns are: 'a'"),
        (pandas.DataFrame([["x", "y"]], columns=["review"] * 2), "several columns"),
        (polars.DataFrame({"review": [b"x"]}), "holds bytes"),
        (pyarrow.table({"review": [["x"]]}).to_pandas(), "holds ndarray"),
        (polars.LazyFrame({"review": ["x"]}), "not LazyFrame"),
    ],
)
def test_a_mistake_is_named(analyzer, frame, message):
    with pytest.raises(tasci.InputError, match=message):
        analyzer.analyze_frame(frame, "review")
