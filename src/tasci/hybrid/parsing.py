"""Step 1, second half: parts of speech and dependencies. The one place that talks to spaCy."""

import sys
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import islice

import spacy
from spacy.lang.en.stop_words import STOP_WORDS
from spacy.tokens import Doc
from spacy.training.batchers import minibatch_by_words

from tasci.errors import ModelError
from tasci.hybrid.cleaning import HANDLE, HASHTAG, Cleaner, Word
from tasci.hybrid.paths import FEELINGS
from tasci.hybrid.tokens import ParsedSentence, Token
from tasci.text.sentences import split_sentences

PARSER = "en_core_web_sm"
# These bound the parser's memory, whatever the length of a text or of a sentence.
_STRETCH_WORDS = 200
_BATCH_WORDS = 3_000
_LEMMA_STEPS = ["attribute_ruler", "lemmatizer"]
_AFTER_A_SUBJECT = frozenset("is are was were has have had does did 's".split())
_INFLECTED = frozenset("NNS VBD VBG VBN VBP VBZ JJR JJS".split())


@dataclass(slots=True)
class _Stretch:
    """Words that are parsed together, and the sentence that their tokens are added to."""

    words: list[Word]
    sentence: list[Token]


class Parser:
    """Threads may share it; they take turns."""

    def __init__(self) -> None:
        if not spacy.util.is_package(PARSER):
            raise ModelError(f"The hybrid method needs spaCy's English model. Run: python -m spacy download {PARSER}")
        self._nlp = spacy.load(PARSER, exclude=["ner", "senter"], disable=_LEMMA_STEPS)
        # On every sentence those steps are a third of the parser's time; on each new word, next to nothing.
        self._lemma = lru_cache(maxsize=65_536)(self._lemmatize)
        self._cleaner = Cleaner(self._tokenize, frozenset(self._nlp.vocab.strings), STOP_WORDS)
        self._turn = threading.Lock()

    def parse(self, texts: Sequence[str]) -> list[list[ParsedSentence]]:
        """The sentences of each text."""
        parsed: list[list[ParsedSentence]] = [[] for _ in texts]

        def stretches() -> Iterator[_Stretch]:
            for text, sentences in zip(texts, parsed, strict=True):
                for spans in split_sentences(text):
                    sentences.append(ParsedSentence(spans[0][0], spans[-1][1], []))
                    words = self._cleaner.clean(text, spans)
                    while stretch := list(islice(words, _STRETCH_WORDS)):
                        yield _Stretch(stretch, sentences[-1].tokens)

        # The zone lets spaCy forget each new word, or its vocabulary would grow with the input.
        with self._turn, self._nlp.memory_zone():
            for batch in minibatch_by_words(stretches(), _BATCH_WORDS, get_length=lambda s: len(s.words)):
                docs = self._nlp.pipe([self._doc(stretch.words) for stretch in batch], batch_size=len(batch))
                for stretch, doc in zip(batch, docs, strict=True):
                    self._add_tokens(stretch, doc)
        return parsed

    def _tokenize(self, word: str) -> list[str]:
        return [token.text for token in self._nlp.tokenizer(word) if not token.is_space]

    def _lemmatize(self, word: str, tag: str) -> str:
        doc = Doc(self._nlp.vocab, [word], tags=[tag])
        for step in _LEMMA_STEPS:
            doc = self._nlp.get_pipe(step)(doc)
        return doc[0].lemma_.lower()

    def _doc(self, words: Sequence[Word]) -> Doc:
        doc = Doc(self._nlp.vocab, list(map(_as_in_print, words)))
        # The handles before a tweet and the hashtags after it are no part of its grammar.
        first = next((index for index, word in enumerate(words) if word.mark != HANDLE), 0)
        if first and words[first].form.lower() not in _AFTER_A_SUBJECT:
            doc[first].is_sent_start = True
        prose = [index for index, word in enumerate(words) if word.mark != HASHTAG and word.form[0].isalnum()]
        last = prose[-1] if prose else len(words)
        if last + 1 < len(words) and words[last + 1].mark and not _awaits_an_object(words[last].form.lower()):
            doc[last + 1].is_sent_start = True
        return doc

    def _add_tokens(self, stretch: _Stretch, doc: Doc) -> None:
        offset = len(stretch.sentence)
        for word, parsed in zip(stretch.words, doc, strict=True):
            form = sys.intern(word.form.lower())
            tag = "SYM" if _is_picture(word.form) else sys.intern(parsed.tag_)
            if word.mark == HANDLE:
                tag = "CD" if form.isdigit() else "NNP"
            inflection = "NNS" if tag.startswith("NNP") and form.endswith("s") else tag
            lemma = self._lemma(form, inflection) if inflection in _INFLECTED else form
            index, relation, head = offset + parsed.i, sys.intern(parsed.dep_), offset + parsed.head.i
            stretch.sentence.append(
                Token(index, form, lemma, tag, relation, head, word.start, word.end, word.continues)
            )


def _awaits_an_object(word: str) -> bool:
    return word in STOP_WORDS or word in FEELINGS or word[:-1] in FEELINGS  # loves, loved


def _is_picture(form: str) -> bool:
    return form[0] in ":;=<" and len(form) > 1 if form.isascii() else not any(map(str.isalnum, form))


def _as_in_print(word: Word) -> str:
    """The parser learned from edited prose: it takes an emoji for a noun, and a shouted word for a name."""
    if _is_picture(word.form):
        return ","
    if word.mark == HANDLE:
        return word.form[0].upper() + word.form[1:]
    if word.form.isupper() and (
        len(word.form) > 3 or (word.form.lower() in STOP_WORDS and word.form not in ("I", "US"))
    ):
        return word.form.lower()
    return word.form


@cache
def shared_parser() -> Parser:
    return Parser()
