import tomllib
from collections import Counter
from pathlib import Path

import pytest

import tasci
from tasci.insights.tables.phrases import commonest_phrases
from tasci.insights.themes import synonyms
from tasci.insights.themes.terms import key_of, words_of_term


@pytest.fixture
def themes_of(report, review):
    def count(remarks, **options):
        table = report([review(remark) for remark in remarks], **options).themes
        return dict(table.select("theme", "reviews").rows())

    return count


@pytest.mark.parametrize(
    ("remarks", "expected"),
    [
        (["battery-:x", "battery-:y", "Battery_life-:x", "batery-:x", "batteries-:x"], {"battery": 5}),
        (["employees-people:x", "employees-people:y", "staff-people:x"], {"employees": 3}),
        (["Sona+people:x", "Sona+people:y", "rajneesh+people:x", "Soumen_Das+people:x", "it-people:x"], {"staff": 5}),
        (["it-price:x", "cost-price:x", "it-speed:x"], {"price": 2, "speed": 1}),
        (
            ["biryani+:x", "biryani+:y", "chicken_biryani+:x", "biriyani+:x", "dark_mode=:x"],
            {"biryani": 4, "dark mode": 1},
        ),
        (["quality_of_food-:x", "food-:x", "food-:y", "food_delivery-delivery:x"], {"food": 3, "food delivery": 1}),
        (["sound-:x", "sound-:y", "sound_quality-:x", "quality_of_sound-:x"], {"sound": 4}),
        (["reception-people:x", "it-people:x", "it-people:y", "signal-:x"], {"staff": 3, "signal": 1}),
        (["reception-:x", "signal-:x", "signal-:y"], {"signal": 3}),
        (["Acme+overall:x", "Acme+overall:y", "Acme-reliability:x", "product-:x"], {"reliability": 1, "quality": 1}),
    ],
)
def test_terms_that_mean_the_same_are_one_theme(themes_of, remarks, expected):
    assert themes_of(remarks) == expected


def test_in_a_large_file_a_lone_term_goes_under_its_category(themes_of):
    assert themes_of(["screen-:x"] * 60 + ["hinge-reliability:x"]) == {"screen": 60, "reliability": 1}


def test_overall_verdicts_stand_apart(report, review):
    result = report([review("app+overall:good"), review("it-overall:awful"), review("app-reliability:crashes")] * 2)
    assert result.overall.select("reviews", "positive", "negative").row(0) == (4, 2, 2)
    assert result.themes["reviews"].sum() == 2


def test_no_packaged_term_has_two_meanings():
    stored = tomllib.loads(Path(synonyms.__file__).with_name("synonyms.toml").read_text())
    lists = [*stored["categories"].values(), stored["other"]["general"], *stored["other"]["same"]]
    entries = Counter(key for terms in lists for key in {key_of(words_of_term(term)) for term in terms.split(",")})
    assert [key for key, count in entries.items() if count > 1] == []


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("themes.csv", 'theme,words\nPower,"battery, plug"\nMoney,[price]\nUnused,zebra\n'),
        ("themes.csv", "Theme;Words\nPower;battery\nPower;plug\nMoney;cost\n"),
        ("themes.txt", "Power: battery, plug\n\nMoney: cost\n"),
        ("themes.json", '{"Power": ["battery", "plug"], "Money": ["cost"]}'),
    ],
)
def test_the_users_own_themes(themes_of, tmp_path, name, content):
    (tmp_path / name).write_text(content)
    remarks = ["battery_life-:x", "batery-:x", "wall_plugs-:x", "it-price:x", "screen-:x"]
    assert themes_of(remarks, themes=tmp_path / name) == {"Power": 3, "Money": 1, "screen": 1}


def test_a_word_under_two_themes_is_refused(themes_of):
    with pytest.raises(tasci.InputError, match="'batteries' is under both 'A' and 'B'"):
        themes_of(["screen-:x"], themes={"A": ["battery"], "B": ["batteries"]})


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_saved_themes_give_the_same_report_again(report, example, tmp_path, suffix):
    first = report(example)
    first.save_themes(tmp_path / f"themes.{suffix}")
    assert report(example, themes=tmp_path / f"themes.{suffix}").themes.equals(first.themes)


def test_the_problem_is_named_and_not_just_the_verdict():
    opinions = ["very bad"] * 9 + ["cancels", "cancels", "cancelled the ride", "Cancelling", "so rude", "rude", "late"]
    assert commonest_phrases(enumerate([*opinions, "rudely"])) == ["cancels", "rude", "late"]
    assert commonest_phrases(enumerate(["very bad", "bad", "awful"])) == ["bad", "awful"]
