"""All that can be known of a text without its corpus. Cross-validation works it out once, not once for each fold."""

from dataclasses import dataclass

import numpy as np

from tasci.hybrid.candidates import Candidate, base_form
from tasci.hybrid.paths import Judgement
from tasci.hybrid.tokens import ParsedSentence


@dataclass(slots=True)
class ReadSentence(ParsedSentence):
    candidates: list[Candidate]
    judgements: list[Judgement]

    @property
    def words(self) -> set[str]:
        return set(map(base_form, self.tokens))

    @property
    def keys(self) -> set[str]:
        return {candidate.key for candidate in self.candidates}


@dataclass(slots=True, eq=False, repr=False)
class Document:
    """A parsed text."""

    text: str
    english: bool
    sentences: list[ReadSentence]
    scored_by: int | None  # the checksum of the word scores behind its judgements
    extra: np.ndarray | None = None  # the neural model's outputs

    @property
    def english_sentences(self) -> list[ReadSentence]:
        return [sentence for sentence in self.sentences if sentence.tokens] if self.english else []

    def quote(self, sentence: int, first: int, last: int) -> tuple[str, int, int]:
        """Some tokens as the text has them, and their offsets."""
        tokens = self.sentences[sentence].tokens
        start, end = tokens[first].start, tokens[last - 1].end
        return self.text[start:end], start, end
