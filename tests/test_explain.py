"""The page of heat maps, in a real browser."""

import numpy as np
import pytest

import tasci

TEXT = 'The battery 😍 is great. So is the camera </script><script>alert(1)</script> <img src=x onerror="alert(1)">'


def weights(table):
    rows = table.locator("tbody tr").evaluate_all("rows => rows.map(r => [...r.cells].slice(1).map(c => c.title))")
    return np.array([[float(title.rstrip("%")) / 100 for title in row] for row in rows])


def test_the_page_shows_the_models_own_attention_offline_and_keeps_text_as_text(browser, command, analyzer, tmp_path):
    command("explain", TEXT, "-o", tmp_path / "why.html")
    page, events = browser.new_page(), []
    for event in ("request", "console", "pageerror", "dialog"):
        page.on(event, lambda happened: events.append(getattr(happened, "url", happened)))
    page.goto((tmp_path / "why.html").as_uri())

    first, second = analyzer.attention(TEXT)
    assert np.allclose(weights(page.locator(".within").first), first.within.mean((0, 1)), atol=1e-3)
    assert np.allclose(weights(page.locator(".previous")), second.onto_previous, atol=1e-3)
    assert page.locator(".previous thead th").all_inner_texts() == ["The", "battery", "😍", "is", "great", "."]
    page.get_by_label("Encoder layer").select_option("3")
    assert np.allclose(weights(page.locator(".within").first), first.within[2].mean(0), atol=1e-3)
    assert page.locator("h2 .term").first.inner_text() == "battery"
    assert "</script><script>alert(1)" in page.locator("h2").last.inner_text()
    assert events == [(tmp_path / "why.html").as_uri()]


def test_a_given_context_and_a_very_long_sentence_get_their_maps(analyzer):
    page = tasci.explain("the soup was cold and " * 20, previous="Lunchtime visit", model=analyzer)
    assert (page.count('class="within"'), page.count('class="previous"')) == (2, 2)
    assert "<span>Lunchtime</span>" in page


@pytest.mark.parametrize(
    ("text", "name", "message"),
    [
        (" ", "a.html", "has no words"),
        ("La habitación estaba muy sucia y el personal fue antipático.", "a.html", "not English"),
        ("Good. " * 2000, "a.html", "limit for a page"),
        ("Good.", "reviews.csv", "end its name with .html"),
    ],
)
def test_what_cannot_be_explained_is_refused(analyzer, tmp_path, text, name, message):
    with pytest.raises(tasci.TasciError, match=message):
        tasci.explain(text, tmp_path / name, model=analyzer)
    assert not list(tmp_path.iterdir())
