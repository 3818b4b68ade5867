import numpy as np
import pytest
from scipy import stats

from tasci.insights.tables.periods import read_period
from tasci.insights.tables.statistics import Split, regress

TERMS = "screen battery camera sound delivery price staff app refund signal cable packaging".split()


def test_themes_are_ranked_by_reviews_and_not_by_mentions(report, review):
    rows = [review("screen-:dim", "screen-:cracked", "screen-:small"), review("screen+:sharp"), review("screen=:ok")]
    rows += [review("battery-:dies", "battery+:light"), review("battery-:swells")]
    first, second = report(rows).themes.rows(named=True)
    assert (first["theme"], first["negative"], first["positive"], first["problems"]) == (
        "battery",
        2,
        0,
        "dies, swells",
    )
    assert [second[name] for name in ("reviews", "negative", "neutral", "positive")] == [3, 1, 1, 1]
    interval = stats.binomtest(1, 3).proportion_ci(method="wilson")
    assert (second["negative_low"], second["negative_high"]) == pytest.approx(tuple(interval))


def test_one_severe_case_is_listed(report, review):
    rows = [review("screen-:dim")] * 300 + [review("plug-safety:sparked"), review("lid+safety:locks")]
    assert report(rows).severe.select("category", "quote", "row").rows() == [("safety", "plug sparked.", 300)]


def test_a_disliked_smell_is_hygiene_unless_smell_is_what_is_sold(report, review):
    rows = [review("smell-cleanliness:foul")]
    assert (len(report(rows).severe), len(report(rows + [review("scent+:lovely")] * 3).severe)) == (1, 0)


def test_a_problem_is_never_a_word_of_praise(report, review):
    rows = [review("soup-:tasty")] * 2 + [review("soup+:tasty")] * 3 + [review("soup-:cold")]
    assert report(rows).themes.select("problems", "praise").row(0) == ("cold", "tasty")


def test_the_stars_of_a_theme_are_its_own_and_not_its_companions(report, review):
    rng, rows = np.random.default_rng(0), []
    for _ in range(1_500):
        leaks = rng.random() < 0.3
        dim = rng.random() < (0.8 if leaks else 0.1)
        remarks = ["it+overall:fine", *["tank-:leaks"] * leaks, *["screen-:dim"] * dim]
        rows.append(review(*remarks, rating=4 - 2 * leaks + int(rng.integers(-1, 2))))
    stars = {row[0]: row[1:] for row in report(rows).themes.select("theme", "stars_low", "stars_high").rows()}
    assert -2.2 < stars["tank"][0] < -2 < stars["tank"][1] < -1.8
    assert stars["screen"][0] < 0 < stars["screen"][1]


def test_columns_that_always_come_together_get_no_coefficient():
    flags = np.random.default_rng(0).random((100, 2)) < 0.5
    coefficients, _ = regress(flags[:, [0, 0, 1]], flags @ np.array([1.0, 3.0]))
    assert np.isnan(coefficients[:2]).all()
    assert coefficients[2] == pytest.approx(3)


def test_who_leaves_suggests_and_asks(report, review):
    rows = [review("tank-:leaks", intent="churn")] * 3 + [review("tank-:leaks"), review("lid-:loose", intent="warn")]
    rows += [review("lid-:loose")] * 4 + [
        review("timer=:", intent="suggestion"),
        review("it=overall:", intent="question"),
    ]
    result = report(rows)
    assert result.leaving.select("theme", "leaving", "share", "share_elsewhere").rows() == [
        ("tank", 3, 0.75, 0.2),
        ("lid", 1, 0.2, 0.75),
    ]
    assert (result.suggestions["theme"].to_list(), result.questions["theme"].to_list()) == (["timer"], ["(no theme)"])


def test_the_exact_test_is_fishers_in_one_stratum():
    later, happened = np.arange(300) >= 200, np.isin(np.arange(300), [*range(4), *range(200, 215)])
    expected = 2 * stats.fisher_exact([[15, 85], [4, 196]], alternative="greater").pvalue
    assert Split(~later, later).test(happened) == pytest.approx((0.02, 0.15, expected))


@pytest.fixture
def dated(review, day):
    def rows(seed, count, rate):
        rng = np.random.default_rng(seed)
        days = rng.integers(365, size=count)
        said = rng.random((count, len(TERMS))) < [[rate(term, number) for term in TERMS] for number in days]
        return [
            review("it+overall:fine", *[f"{term}-:bad" for term in np.array(TERMS)[flags][:2]], date=day(number))
            for number, flags in zip(days, said, strict=True)
        ]

    return rows


def moved(result):
    return {row for row in result.changes.select("theme", "verdict").rows() if row[1] != "within chance"}


def test_shuffled_dates_seldom_show_a_change(report, dated):
    assert sum(bool(moved(report(dated(seed, 600, lambda *_: 0.05)))) for seed in range(40)) <= 2


@pytest.mark.parametrize("since", [182, 304])
def test_a_doubling_is_found_even_if_it_is_recent(report, dated, since):
    result = report(
        dated(
            0, 5_000, lambda term, day: 0.1 if term == "screen" and day >= since else 0.05 if term == "screen" else 0.02
        )
    )
    assert moved(result) == {("screen", "rose")}


def test_a_shift_in_the_mix_of_products_is_no_trend(report, review, day):
    rng, rows = np.random.default_rng(0), []
    for number in range(2_000):
        product = "tablet" if rng.random() < (0.8 if number >= 1_000 else 0.2) else "speaker"
        remark = "screen-:dim" if product == "tablet" and rng.random() < 0.3 else "it+overall:fine"
        rows.append(review(remark, date=day(number // 10), product=product))
    assert moved(report(rows)) == {("screen", "mix")}
    assert moved(report(rows, product_column="none")) == {("screen", "rose")}


def test_a_rise_that_came_with_a_new_product_is_not_explained_away(report, review, day):
    rows = [review("it+overall:fine", date=day(number // 10), product="old") for number in range(400)]
    rows += [review("screen-:dim", date=day(100 + number // 10), product="new") for number in range(400)]
    assert moved(report(rows, before="2025-Q1", after="2025-Q2")) == {("screen", "unclear")}


def test_named_and_partial_periods(report, review, day):
    rows = [review("screen-:dim" if number >= 90 else "it+overall:fine", date=day(number)) for number in range(14, 160)]
    result = report(rows * 2, before="2025-02", after="2025-04..2025-05")
    assert result.changes.select("verdict", "before", "after", "count_after").row(0) == (
        "rose",
        "Feb 2025",
        "Apr to May 2025",
        122,
    )
    assert result.timeline.filter("partial")["period"].to_list() == ["Jan 2025", "Jun 2025"]


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("2025", "2025"),
        ("2025-q2", "2025 Q2"),
        ("2024-02", "Feb 2024"),
        ("2024-12-30..2025-01", "30 Dec 2024 to 31 Jan 2025"),
    ],
)
def test_periods(words, name):
    assert str(read_period(words)) == name


def test_groups_are_compared_only_above_the_minimum_base(report, review):
    sizes = {"north": (30, 20), "south": (5, 45), "east": (6, 44), "kiosk": (5, 0)}
    rows = [
        review(remark, branch=name)
        for name, counts in sizes.items()
        for remark, n in zip(("staff-people:rude", "staff+people:kind"), counts, strict=True)
        for _ in range(n)
    ]
    result = report(rows, by="branch")
    assert result.comparison.select("group", "share", "differs").row(0) == ("north", 0.6, "more")
    assert "kiosk" not in result.comparison["group"]
    assert result.groups.filter(group="kiosk").select("reviews", "negative_share").row(0) == (5, None)
