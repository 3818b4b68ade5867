import re
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tasci
from tasci.text.words import find_words, has_letters, plain_form, words_under


def words(text):
    return [text[start:end] for start, end in find_words(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The check-in isn't 3.5 stars!!!", ["The", "check-in", "isn't", "3.5", "stars", "!!!"]),
        ("😡battery😡😡", ["😡", "battery", "😡😡"]),
        ("cre\u0300me bru\u0302le\u0301e", ["cre\u0300me", "bru\u0302le\u0301e"]),
        ("a\u00a0b\u2009c\u200bd", ["a", "b", "c", "d"]),
        ('<p class="x">The <B>zip</B>&nbsp;broke<br/>', ["The", "zip", "broke"]),
        ("price <rubbish> I <3 it", ["price", "<", "rubbish", ">", "I", "<", "3", "it"]),
        ("don&#39;t caf&eacute; &amp; bar", ["don&#39;t", "caf&eacute;", "&amp;", "bar"]),
        ("Itâ€™s goodðŸ˜Š crÃ¨me pâté", ["Itâ€™s", "good", "ðŸ˜Š", "crÃ¨me", "pâté"]),
        ("see https://example.org/a?b=1.", ["see", "https://example.org/a?b=1", "."]),
    ],
)
def test_words(text, expected):
    assert words(text) == expected


@pytest.mark.parametrize(
    ("word", "form"),
    [
        ("don’t", "don't"),
        ("don&#39;t", "don't"),
        ("Itâ€™s", "It's"),
        ("cre\u0300me", "crème"),
        ("soft\u00adware", "software"),
        ("👍👍", "thumbs up sign"),
        ("ðŸ‘\x8d", "thumbs up sign"),
        ("!!!!!!!", "!!!"),
        ("\ud83d", ""),
    ],
)
def test_plain_form(word, form):
    assert plain_form(word) == form


def test_remnants_of_symbols_are_not_letters():
    assert has_letters("é")
    assert not any(map(has_letters, ["&amp;", "ðŸ˜Š", "😡", ""]))


@given(st.text(st.characters(exclude_characters="<&ÃðâïÂ")))
def test_words_are_ordered_and_lose_no_letter(text):
    spans = find_words(text)
    assert all(start < end for start, end in spans)
    assert all(first[1] <= second[0] for first, second in pairwise(spans))
    assert not any(text[end - 1].isalnum() and text[end : end + 1].isalnum() for _, end in spans)
    assert [c for word in words(text) for c in word if c.isalnum()] == [c for c in text if c.isalnum()]


def test_words_under_a_span():
    spans = find_words("good  battery life")
    assert words_under(spans, (8, 15)) == (1, 3)
    assert words_under(spans, (4, 6)) == (1, 1)


def test_no_pattern_has_a_possessive_group_which_debians_python_gets_wrong():
    sources = Path(tasci.__file__).parent.rglob("*.py")
    assert [path.name for path in sources if re.search(r"(?<!\\)\)[*+?]\+", path.read_text(encoding="utf-8"))] == []
