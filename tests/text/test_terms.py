import pytest

from tasci.text.terms import locate


@pytest.mark.parametrize(
    ("text", "term", "span"),
    [
        ("tea and tea", "tea", (0, 3)),
        ("Tea and tea", "tea", (8, 11)),
        ("TEA", "tea", (0, 3)),
        ("teapot, non-stick", "tea", None),
        ("non-stick stick", "stick", (10, 15)),
        ("don't", "don", None),
        ("the chef’s  special", "chef's special", (4, 19)),
        ("the chef's hat", "chef", (4, 8)),
        ("cafe\u0301", "café", (0, 5)),
        ("cafe\u0301", "cafe", None),
        ("<b>bold</b>", "b", None),
        ("I use C++ daily", "C++", (6, 9)),
    ],
)
def test_a_term_is_found_as_whole_words(text, term, span):
    assert locate(text, term) == span
