"""Words that negate."""

_CUES = frozenset(
    "no not never none nothing nobody nowhere neither nor without hardly barely scarcely cannot aint arent cant "
    "couldnt didnt doesnt dont hasnt havent isnt shouldnt wasnt werent wont wouldnt".split()
)


def negates(word: str) -> bool:
    """Whether a word, in lower case, is a negation cue."""
    return word in _CUES or word.endswith("n't")
