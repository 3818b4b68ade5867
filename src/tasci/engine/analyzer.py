"""The library's entry point: text in, results out."""

import copy
from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from os import PathLike
from typing import Any

import numpy as np

from tasci.engine.attention import Attention, between_words
from tasci.engine.parallel import available_cores, map_texts
from tasci.engine.repeats import remembering
from tasci.engine.session import Session
from tasci.errors import InputError
from tasci.model.decoder import Decoder, ScoredSentence, ScoredWindow
from tasci.model.folder import StoredModel, folder_of
from tasci.model.inputs import context_words, cut_windows
from tasci.model.scores import Scores
from tasci.results import Analysis, Aspect
from tasci.text.language import is_english
from tasci.text.limits import checked_text, checked_texts
from tasci.text.sentences import split_sentences
from tasci.text.terms import locate
from tasci.text.words import Span, find_words, words_under

_OUTPUTS = [*Scores._fields, "reading"]


def load(path: str | PathLike[str] | None = None, *, threads: int | None = None, device: str = "cpu") -> "Analyzer":
    """Load the packaged model, or the model folder at `path`. Nothing is downloaded.

    `threads` caps the cores that `analyze_many` uses; by default it uses all that it may. `device` may be "cuda".
    """
    if threads is not None and threads < 1:
        raise InputError(f"threads must be at least 1, not {threads}")
    return Analyzer(StoredModel.read(folder_of(path)), threads, device)


def as_analyzer(model: "Analyzer | str | PathLike[str] | None") -> "Analyzer":
    """For functions that take a loaded model or its folder alike."""
    return model if isinstance(model, Analyzer) else load(model)


class Analyzer:
    """Finds aspects, opinions, polarity and intent. Get one from `tasci.load`; threads may share it.

    Its methods take the same options. `previous` is the sentence that came before the text, as
    context. `split=False` reads the text as one sentence. `vectors=True` gives each aspect a `vector`.
    """

    def __init__(self, model: StoredModel, threads: int | None = None, device: str = "cpu") -> None:
        self.labels, self.parts = model.config.labels, model.config.parts
        self._threads = threads
        self._has_context = model.config.parts.intent and model.config.parts.context
        self._vocabulary = model.vocabulary
        self._decoder = Decoder(model.config)
        self._session = Session(model, device)

    @cached_property
    def threads(self) -> int:
        return self._threads or available_cores()

    def analyze(self, text: str, *, previous: str | None = None, split: bool = True, vectors: bool = False) -> Analysis:
        """Analyse one text."""
        analysis = Analysis(text, self.is_english(text))
        if analysis.english:
            for scored in self.score_sentences(text, previous=previous, split=split, vectors=vectors):
                self._decoder.add_to(analysis, scored)
        return analysis

    def analyze_many(self, texts: Iterable[str], *, split: bool = True, vectors: bool = False) -> Iterator[Analysis]:
        """Analyse any number of texts lazily and in order. Each result is what `analyze` would give."""
        analyze = partial(self.analyze, split=split, vectors=vectors)
        return map_texts(analyze if vectors else remembering(analyze), checked_texts(texts), self.threads)

    def analyze_frame(self, frame: Any, column: Hashable) -> Any:
        """Analyse a column of a pandas or Polars frame or an Arrow table. Returns the same kind, a row per aspect."""
        from tasci.tables.frames import analyze_frame

        return analyze_frame(frame, column, self.analyze_many)

    def classify(
        self,
        text: str,
        terms: Iterable[str | Span],
        *,
        previous: str | None = None,
        split: bool = True,
        vectors: bool = False,
    ) -> list[Aspect]:
        """Judge the given terms or (start, end) spans: one aspect for each, in order.

        A term is taken at its first occurrence. One that the text lacks gets no offsets and no polarity.
        """
        if isinstance(terms, str):
            raise InputError(f"classify takes a list of terms or spans, such as [{terms!r}]")
        sentences = list(split_sentences(text, split=split)) if self.is_english(text) else []
        ends = [words[-1][1] for words in sentences]
        scored: dict[int, ScoredSentence] = {}
        aspects = []
        for term in terms:
            if (span := locate(text, term)) is None:
                aspects.append(Aspect(str(term)))
                continue
            number = bisect_right(ends, span[0])
            first, last = words_under(sentences[number], span) if number < len(sentences) else (0, 0)
            if first >= last:
                aspects.append(Aspect(text[slice(*span)], *span))
                continue
            if number not in scored:
                reading = self._read(text, sentences[number - 1]) if number else self._read_previous(previous)
                scored[number], _ = self._score(text, number, sentences[number], reading, vectors)
            aspects.append(self._decoder.given_aspect(scored[number], span, (first, last)))
        return aspects

    def attention(self, text: str, *, previous: str | None = None, split: bool = True) -> list[Attention]:
        """The attention weights behind `analyze`'s result, sentence by sentence."""
        if not self.is_english(text):
            return []
        outputs = ["reading", "context_attention", *self._session.attention_outputs]
        reading, before = self._read_previous(previous), context_words(find_words(previous or ""))
        maps = []
        for number, sentence in enumerate(split_sentences(text, split=split)):
            for window in cut_windows(len(sentence)):
                words = sentence[window.start : window.end]
                inputs = self._vocabulary.encode(text, words)
                reading, onto_previous, *layers = self._session.run(outputs, inputs, reading)
                before = before if self._has_context else []
                within = between_words(layers, inputs.token_words)
                maps.append(Attention(number, words, within, before, onto_previous[0, :, : len(before)]))
                before = words
        return maps

    def score_sentences(
        self, text: str, *, previous: str | None = None, split: bool = True, vectors: bool = False
    ) -> Iterator[ScoredSentence]:
        """The network's outputs before they are decoded. For tasci's own use."""
        reading = self._read_previous(previous)
        for number, words in enumerate(split_sentences(text, split=split)):
            scored, reading = self._score(text, number, words, reading, vectors)
            yield scored

    def is_english(self, text: str) -> bool:
        """False only for a text that is clearly in another language."""
        return is_english(checked_text(text), self._vocabulary.knows)

    def knows(self, word: str) -> bool:
        """Whether a word, in lower case, is a common one. For tasci's own use."""
        return self._vocabulary.knows(word)

    def stepping_through(self, runner: Callable[[Callable[[], Any]], Any]) -> "Analyzer":
        """The same analyser, with each pass of the network handed to `runner` to be called. For tasci's own use."""
        stepping = copy.copy(self)
        stepping._session = self._session.through(runner)
        return stepping

    def _score(
        self, text: str, number: int, words: Sequence[Span], reading: np.ndarray | None, vectors: bool
    ) -> tuple[ScoredSentence, np.ndarray | None]:
        """Score a sentence after the `reading` of the one before. Also returns its own, for the next."""
        outputs = [*_OUTPUTS, "word_states"] if vectors else _OUTPUTS
        windows = []
        for window in cut_windows(len(words)):
            arrays = self._session.run(
                outputs, self._vocabulary.encode(text, words[window.start : window.end]), reading
            )
            reading, *states = arrays[len(Scores._fields) :]
            windows.append(ScoredWindow(window, Scores._make(arrays[: len(Scores._fields)]), *states))
        return ScoredSentence(text, number, words, windows), reading

    def _read(self, text: str, words: Sequence[Span]) -> np.ndarray:
        """A sentence as context for the next: the reading of its last window."""
        inputs = self._vocabulary.encode(text, context_words(words))
        return self._session.run(["reading"], inputs, None)[0]

    def _read_previous(self, previous: str | None) -> np.ndarray | None:
        if previous is None or not (words := find_words(checked_text(previous, "previous"))):
            return None
        return self._read(previous, words)
