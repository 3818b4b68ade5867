"""The page in a real browser, and the other outputs."""

import csv
import json

import pytest
from python_calamine import CalamineWorkbook

from tasci.reporting import evidence

HOSTILE = '=1+1 😍😍 </script><script>alert(1)</script><img src=x onerror="alert(1)"><!-- The 👍🏽 battery is terrible.'


@pytest.fixture
def visit(browser):
    """Opens a page, and fails the test if it logs anything or asks for anything."""
    events, pages = [], []

    def open_page(path, **options):
        pages.append(page := browser.new_page(**options))
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda happened: events.append(str(happened)))
        page.on("request", lambda request: request.url == path.as_uri() or events.append(request.url))
        page.goto(path.as_uri())
        page.wait_for_selector("body.drawn" if page.locator(".bars, .trend").count() else "body")
        return page

    yield open_page
    for page in pages:
        page.close()
    assert events == []


@pytest.fixture(scope="module")
def demo(command, example, tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    result = command("report", example, "--by", "product", "-o", folder / "r.html", "-o", folder / "r.xlsx")
    assert "Date column: 'date'\nRating column: 'stars'" in result.stderr
    return folder


def shown(page):
    return page.locator("#shown").inner_text()


def test_a_bar_opens_its_reviews_which_can_be_searched_filtered_and_saved(visit, demo, report, example, tmp_path):
    page, first = visit(demo / "r.html"), report(example).themes.row(0, named=True)
    bar = page.locator(".bars .point").first
    bar.scroll_into_view_if_needed()
    bar.click(force=True)
    assert page.locator("#evidence-title").inner_text() == f"{first['theme']}, negative"
    assert page.locator("#reviews li").count() == first["negative"]
    assert page.locator("#reviews li:has(mark.asked.negative)").count() == first["negative"]

    page.get_by_label("Search").fill("LEAK")
    page.get_by_label("Rating").select_option("1")
    texts = page.locator("#reviews .text").all_inner_texts()
    assert 0 < len(texts) < first["negative"]
    with page.expect_download() as download:
        page.get_by_text("Save as CSV").click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["text"] for row in rows] == texts
    assert {(row["rating"], "leak" in row["text"].lower()) for row in rows} == {("1", True)}


def test_every_number_opens_as_many_reviews_as_it_says(visit, demo):
    pairs = visit(demo / "r.html").evaluate(
        """[...document.querySelectorAll("[data-query]")].map((button) => {
            button.click();
            const pair = [button.dataset.about, Number(button.dataset.count), parseInt(byId("shown").textContent)];
            byId("close").click();
            return pair;
        })"""
    )
    assert len(pairs) > 150
    assert [pair for pair in pairs if pair[1] != pair[2]] == []


def test_by_keyboard_on_a_phone_and_in_print(visit, demo):
    page = visit(demo / "r.html", viewport={"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    bar = page.locator(".trend .point[tabindex]").last
    bar.focus()
    page.keyboard.press("Enter")
    assert f": {page.locator('#reviews li').count()} of" in bar.get_attribute("aria-label")
    page.keyboard.press("Escape")
    assert page.evaluate("document.activeElement.getAttribute('aria-label')") == bar.get_attribute("aria-label")
    assert page.pdf().startswith(b"%PDF")


def test_text_stays_text_and_highlights_sit_right_after_emoji(visit, report, tmp_path):
    rows = [{"review": HOSTILE, "shop": HOSTILE}, *[{"review": "The screen is great", "shop": "b"}] * 5]
    themes = {'<a href="x">Power</a><img src=x onerror=alert(1)>': ["battery"]}
    report(rows, tmp_path / "r.html", title=HOSTILE, by="shop", min_base=1, themes=themes)
    page = visit(tmp_path / "r.html")
    assert (page.locator("h1").inner_text(), page.locator("img, .bars a").count()) == (HOSTILE, 0)
    page.locator("td.negative button").first.click()
    assert page.locator("#reviews .text").inner_text() == HOSTILE
    assert page.locator("mark.asked").all_inner_texts() == ["battery", "terrible"]
    with page.expect_download() as download:
        page.get_by_text("Save as CSV").click()
    assert "\"'=1+1" in download.value.path().read_text(encoding="utf-8")


def test_other_columns_and_contact_details_stay_out(report, tmp_path):
    text = "The app crashes. Please call me on +44 7700 900123 or write to jo@example.org about the refund."
    (path := tmp_path / "private folder" / "in.jsonl").parent.mkdir()
    path.write_text(json.dumps({"review": text, "name": "Quillfeather", "product": "Zeppelin", "date": "2025-01-01"}))
    result = report(path)
    everything = result.to_html() + result._repr_html_() + str([table.rows() for table in result.tables.values()])
    assert [
        secret
        for secret in ("900123", "example.org", "Quillfeather", "Zeppelin", "private folder")
        if secret in everything
    ] == []
    assert "Quillfeather" in report(path, show_column="name").to_html()


def test_sampled_evidence_says_so_keeps_rare_cases_and_counts_stay_exact(visit, report, review, tmp_path, monkeypatch):
    monkeypatch.setattr(evidence, "MOST_BYTES", 30_000)
    report([review("screen-:dim")] * 3_000 + [review("plug-safety:sparked")], tmp_path / "r.html")
    page = visit(tmp_path / "r.html")
    assert "of the 3,001 texts" in page.locator(".sampled").inner_text()
    page.locator("td.negative button").first.click()
    assert shown(page).startswith("A sample of ")
    assert shown(page).endswith(" of the 3,000 reviews")
    page.keyboard.press("Escape")
    page.locator("[data-about='Severe: safety']").first.click()
    assert shown(page) == "1 review"


@pytest.mark.parametrize(
    ("rows", "says"),
    [
        ([{"review": "The screen is dim.", "date": "2025-01-01", "rating": 2}], "too few reviews to compare"),
        ([{"review": "I came on Monday."}], "there are no themes"),
        ([{"review": ""}], "no English text"),
        ([], "no English text"),
    ],
)
def test_next_to_nothing_still_gives_a_page(visit, report, tmp_path, rows, says):
    result = report(rows, tmp_path / "r.html")
    text = visit(tmp_path / "r.html").locator("main").inner_text()
    assert (says in text, "nan" in text.lower(), "None" in text) == (True, False, False)
    result.save(tmp_path / "r.xlsx")
    assert result.tables["changes"].columns[:2] == ["theme", "measure"]


def test_the_workbook_and_the_notebook_have_the_librarys_tables(demo, report, example):
    result, workbook = (
        report(example, by="product"),
        CalamineWorkbook.from_path(demo / "r.xlsx"),
    )
    assert workbook.sheet_names == [*result.tables, "notes"]
    headings, *rows = workbook.get_sheet_by_name("themes", load_merged_cells=False).to_python()
    assert (headings, [row[:7] for row in rows]) == (
        result.themes.columns,
        [list(row[:7]) for row in result.themes.rows()],
    )
    assert result.themes["theme"][0] in result._repr_html_()
    assert "<script" not in result._repr_html_()


def test_no_output_replaces_an_input(command, example, tmp_path):
    (copy := tmp_path / "reviews.csv").write_bytes(example.read_bytes())
    refused = command("report", copy, "-o", tmp_path / "r.html", "--save-themes", copy, fails=True)
    assert ("is the input" in refused.stderr, [path.name for path in tmp_path.iterdir()]) == (True, ["reviews.csv"])
