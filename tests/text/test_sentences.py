from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tasci.text.sentences import split_sentences
from tasci.text.words import find_words


def sentences(text, **options):
    return [text[words[0][0] : words[-1][1]] for words in split_sentences(text, **options)]


@pytest.mark.parametrize(
    "expected",
    [
        ["Great bed.", "the shower was cold.", "why?"],
        ["Dr. Shah saw me at 3.30 p.m. and was kind."],
        ["It does mail, chat, etc. and more.", "Maps, etc.", "Then it died."],
        ["Order no. 5 came from shop.example.com today."],
        ["I got size M.", "Do not miss.", "John F. Smith helped. :)", "Thanks"],
        ["So do I.", "Never again."],
        ["It was fine... until it broke.", "Well...", "Goodbye."],
        ['They said "sorry!" and left.', 'I said "No."', "Then I left."],
        ["Love it! 😍"],
        ["Love it! 😍", "The strap is weak."],
    ],
)
def test_sentences_joined_by_spaces_come_apart_again(expected):
    assert sentences(" ".join(expected)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Good food.Slow service!!Never again", ["Good food.", "Slow service!!", "Never again"]),
        ("Pros:\r\n- pay\n\nCons:\n- hours", ["Pros:", "- pay", "Cons:", "- hours"]),
        ("Good food.I loved it", ["Good food.", "I loved it"]),
        ("1. Fast\n2. Cheap", ["Fast", "Cheap"]),
        ("<p>Nice <b>hat</b></p><p>Bad box<br>Late</p>", ["Nice <b>hat", "Bad box", "Late"]),
        (f"{'word ' * 13}the\nbattery is weak", [f"{'word ' * 13}the\nbattery is weak"]),
        ("Bad.\n-----\n?!", ["Bad."]),
        ("👍", ["👍"]),
        ("ðŸ‘\x8d", ["ðŸ‘\x8d"]),
        ("5.", ["5."]),
        (" \n", []),
    ],
)
def test_layouts(text, expected):
    assert sentences(text) == expected


def test_a_ready_cut_sentence_stays_whole():
    assert sentences(" One. Two.\nThree ", split=False) == ["One. Two.\nThree"]


PIECES = ["Good", "bad", "Dr", "3.5", "it's", " ", " ", ".", "!", "...", "\n", '"', "😀", "<br>", "<b>", "é", "&amp;"]


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_splitting_keeps_every_word_whole_and_in_order(text):
    found = [span for words in split_sentences(text) for span in words]
    assert all(first[1] <= second[0] for first, second in pairwise(found))
    assert {(a, b) for a, b in find_words(text) if text[a].isalpha()} <= set(found)
