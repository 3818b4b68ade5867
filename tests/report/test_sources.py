import csv
import datetime

import polars
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tasci
from tasci.insights.sources.columns import read_rating
from tasci.insights.sources.dates import AmbiguousDates, read_dates
from tasci.text.masking import mask_contacts

LONG = "The battery died after two days and nobody answered my letters."


def write(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    return path


@given(
    st.dates(datetime.date(1990, 1, 1), datetime.date(2060, 1, 1)),
    st.sampled_from(
        "%d-%b-%y|%Y-%m-%dT21:51:17.000Z|%d-%m-%Y 17:17|%m/%d/%Y 14:20|%d.%m.%y|%Y/%m/%d|%Y%m%d|%b %d, %Y|"
        "Reviewed in Saudi Arabia on %d %B %Y|Reviewed in the United States on %B %d, %Y|"
        "%a %b %d 20:19:24 +0000 %Y|%a, %d %b %Y 10:00:00 GMT".split("|")
    ),
)
def test_dates_are_read_in_the_spellings_of_exports(date, spelling):
    dates = [date, datetime.date(2024, 12, 25)]
    assert read_dates([one.strftime(spelling) for one in dates], "date", None) == dates


def test_cells_that_are_no_dates():
    cells = [None, "", "N/A", "4.556.10005", "31/02/2024", "1970-01-01", "2 weeks ago", 1735689600]
    assert read_dates(cells, "date", None) == [None] * 7 + [datetime.date(2025, 1, 1)]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["03/04/2025", "05/05/2025"], "could be day-first or month-first"),
        (["24-12-18", "24-11-03", "25-01-05"], "may begin with the year"),
        (["13/04/2025", "04/13/2025"], "both day-first and month-first"),
        (["13/04/2025", datetime.date(2025, 3, 4)], "swapped"),
    ],
)
def test_the_order_of_day_and_month_is_never_guessed(cells, message):
    with pytest.raises(AmbiguousDates, match=message):
        read_dates(cells, "date", None)


def test_ambiguous_dates_are_left_out_with_a_message_until_the_user_says(report, review):
    rows = [review("screen-:dim", date="03/04/2025")]
    result = report(rows)
    assert (result.timeline.is_empty(), "--date-order" in result.warnings[0]) == (True, True)
    assert "day-first or month-first" in result.to_html()
    assert report(rows, date_order="month").mentions["date"][0] == datetime.date(2025, 3, 4)
    with pytest.raises(tasci.InputError, match="day-first or month-first"):
        report(rows, date_column="date")


def test_ratings():
    cells = [
        "4",
        "4,5",
        "3/5",
        "5.0 out of 5 stars",
        "Rated 2 out of 5",
        "★★★☆☆",
        "5 - very good",
        "Like",
        "",
        "2024-01",
    ]
    assert list(map(read_rating, cells)) == [4, 4.5, 3, 5, 2, 3, 5, None, None, None]


@pytest.mark.parametrize(
    ("name", "columns"),
    [
        ("amazon-alexa.tsv", ["date", "rating", "variation"]),
        ("amazon-perfume.xlsx", ["review_date", "rating", "product_title"]),
        ("google-play-uber.csv", ["at", "score"]),
        ("trustpilot-vodafone.csv", ["Date", "Rating"]),
        ("zomato-restaurants.csv", ["Time", "Rating", "Restaurant"]),
    ],
)
def test_the_real_exports(report, data, name, columns):
    result = report(data / "exports" / name)
    assert [note.split("'")[1] for note in result.notes if note.startswith(("Date", "Rating", "Product"))] == columns
    assert result.coverage.select(
        polars.col("rows") == polars.sum_horizontal("read", "empty", "not_english", "repeats")
    )["rows"].all()
    assert result.mentions["date"].null_count() == 0
    assert any("1-star reviews" in warning for warning in result.warnings) == ("perfume" in name)
    assert (result.coverage["repeats"].sum() > 100) == name.startswith("amazon")
    if "alexa" in name:  # its changes are those of its products
        assert {"rose", "fell"}.isdisjoint(result.changes["verdict"])


def test_the_real_survey(report, data):
    coverage = report(data / "exports/surveymonkey-cncf.csv").coverage
    assert (len(coverage), set(coverage["rows"])) == (16, {97})


@pytest.mark.parametrize(
    ("fields", "found"),
    [
        ({"Signup Date": "2020-01-01", "Review Date": "2025-01-01", "NPS": 9}, ["Review Date", "NPS"]),
        (
            {"Response Date": 45644, "Would you recommend us?": "10 = Surely"},
            ["Response Date", "Would you recommend us?"],
        ),
        ({"Owner response": "Thanks", "Response date": "2025-01-01", "Recommended": 1}, []),
    ],
)
def test_the_columns_of_dates_and_ratings(report, review, fields, found):
    notes = report([review("screen-:dim", **fields)]).notes
    assert [note.split("'")[1] for note in notes if note.startswith(("Date", "Rating"))] == found


def test_a_code_for_no_rating_is_no_rating(report, review):
    result = report([review("screen-:dim", score=score) for score in ("4", "Very good (5)", "99")])
    assert result.mentions["rating"].to_list() == [4, 5, None]
    assert "such as '99'" in result.notes[-1]


def test_versions_are_not_taken_for_phone_numbers(report, review):
    rows = [review("screen-:dim", version=version) for version in ("4.554.10001", "4.555.10003")]
    assert report(rows, by="version").groups["group"].to_list() == ["4.554.10001", "4.555.10003"]


def test_an_overlap_is_found_however_dates_are_spelt_and_other_branches_are_none(report, tmp_path):
    def export(name, heading, spelling, author):
        days = [datetime.date(2025, 1, day).strftime(spelling) for day in (13, 14)]
        rows = [(heading, "review"), (days[0], "Good"), (days[1], f"{LONG} Signed, {author}")]
        return write(tmp_path / f"{name}.csv", rows)

    first = export("first", "date", "%Y-%m-%d", "A")
    assert report([first, export("resaved", "Review date", "%d/%m/%Y", "A")]).coverage["overlaps"][0] == 2
    assert report([first, export("branch", "date", "%Y-%m-%d", "B")]).coverage["overlaps"][0] == 0


def test_saved_files_that_were_joined_lose_no_row(report, review):
    rows = [review(remark, rating=stars) | {"row": 0} for remark, stars in (("screen-:dim", 1), ("lid+:neat", 5))]
    assert report([*rows, rows[1]]).mentions.select("theme", "rating").rows() == [("screen", 1), ("lid", 5), ("lid", 5)]


def test_a_long_review_counts_once_and_a_short_one_every_time(report):
    texts = [LONG, LONG.upper(), f" {LONG}!", "Good", "Good", "", "N/A", "La habitación estaba muy sucia y fría."]
    result = report([{"review": text} for text in texts])
    assert result.coverage.row(0) == (8, 3, 2, 1, 2, 0)
    assert (result.themes.filter(theme="battery")["negative"][0], result.overall["positive"][0]) == (1, 2)


def test_overlapping_exports_count_each_row_once(report, tmp_path):
    rows = [(f"2025-01-{day:02}", name, "Good", 0) for day, name in [(1, "a"), (2, "b"), (2, "b"), (2, "c"), (3, "d")]]
    first = write(tmp_path / "first.csv", [("date", "name", "review", "likes"), *rows[:3]])
    second = write(
        tmp_path / "second.csv", [("name", "date", "content", "likes"), *((n, d, t, 7) for d, n, t, _ in rows[1:])]
    )
    assert report([first, second]).coverage.row(0) == (7, 5, 0, 0, 0, 2)


def test_unread_rows_that_skew_the_ratings_are_warned_of(report):
    rows = [{"review": "Lovely scent", "rating": 5}] * 80 + [{"review": "Awful scent", "rating": 1}] * 8
    foreign = [{"review": "Producto falso, no huele a nada.", "rating": 1}] * 12
    assert report(rows + foreign).warnings[0].startswith("60% of the 1-star reviews (12 of 20) are not in English")
    assert report(rows + [row | {"rating": 5} for row in foreign]).warnings == []


def test_a_survey_is_reported_by_question_without_its_non_answers(report):
    like, change = "What did you like?", "What should we change?"
    answers = [
        ("The staff were lovely", "Nothing really"),
        ("n/a", "The parking is too expensive"),
        ("I don't know", ""),
    ]
    result = report([dict(zip((like, change), pair, strict=True)) for pair in answers], text_column=[like, change])
    assert result.coverage.select("question", "read", "empty").rows() == [(like, 1, 2), (change, 1, 2)]
    assert result.themes.select("question", "theme").rows() == [(like, "staff"), (change, "parking")]


@pytest.mark.parametrize("suffix", ["jsonl", "csv", "xlsx", "parquet"])
def test_saved_output_gives_the_same_tables(report, command, example, tmp_path, suffix):
    command("analyze", example, "-o", tmp_path / f"saved.{suffix}")
    computed = []

    def watch(analyses, total):
        computed.append(total)
        return analyses

    direct, saved = (report(source, by="product", watch=watch) for source in (example, tmp_path / f"saved.{suffix}"))
    for name, table in direct.tables.items():
        assert sorted(saved.tables[name].drop("file", strict=False).rows(), key=str) == sorted(
            table.drop("file", strict=False).rows(), key=str
        ), name
    assert computed[1] == 0 if suffix == "jsonl" else computed[1] < computed[0] / 2


def test_damaged_saved_output_is_refused(report, review):
    with pytest.raises(tasci.InputError, match="damaged: in row 0, a term's start and end"):
        report([review("screen-:dim") | {"text": "x"}])


@pytest.mark.parametrize(
    "secret",
    [
        "jo.doe+x@mail.example.org",
        "+44 7700 900123",
        "(555) 010-0199",
        "07700900123",
        "01.99.00.12.34",
        "01632-960100",
        "555-1200",
        "06-12-34-56-78",
        "0412-34-56-78",
    ],
)
def test_contact_details_are_masked(secret):
    assert mask_contacts(f"😍 Write to {secret}, please.") == f"😍 Write to {'•' * len(secret)}, please."


@pytest.mark.parametrize(
    "text", ["On 12/03/2024 10:30", "2024-03-12", "£1,250,000", "2019-2024", "1500-2000 rupees", "@acme 4.556"]
)
def test_dates_sums_and_handles_are_not(text):
    assert mask_contacts(text) == text


@given(st.text("0123456789 @.-+()a😍", max_size=60))
def test_masking_moves_no_character(text):
    assert all(new in (old, "•") for old, new in zip(text, mask_contacts(text), strict=True))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"date_column": "product"}, "'product' holds no dates"),
        ({"by": "colour"}, "There is no column 'colour'"),
        ({"before": "2026-01"}, "Name both periods"),
        ({"before": "January", "after": "2026-02"}, "'January' is not a period"),
        ({"before": "2026-Q1", "after": "2026-02"}, "must end before"),
        ({"before": "2020", "after": "2026"}, "No review is dated 2020"),
    ],
)
def test_a_slip_is_refused_before_any_analysis(report, example, options, message):
    with pytest.raises(tasci.InputError, match=message):
        report(example, watch=lambda *_: pytest.fail("it was analysed"), **options)
