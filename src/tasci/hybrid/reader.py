"""From texts to documents: the steps that need no corpus."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cache, partial

from tasci.engine.analyzer import Analyzer, load
from tasci.engine.parallel import available_cores, batches
from tasci.hybrid.candidates import find_candidates
from tasci.hybrid.documents import Document, ReadSentence
from tasci.hybrid.extra_features import extra_features
from tasci.hybrid.parsing import shared_parser
from tasci.hybrid.paths import Paths
from tasci.hybrid.scoring import Scoring
from tasci.hybrid.sentiment_words import find_sentiment_words
from tasci.hybrid.tokens import ParsedSentence
from tasci.hybrid.tree import Tree
from tasci.text.limits import checked_texts, several

_BATCH_CHARACTERS = 100_000
_BATCH_TEXTS = 2_000


@cache
def packaged_analyzer() -> Analyzer:
    return load()


@dataclass(frozen=True)
class Reader:
    """Without `scoring` it finds no sentiment words, and without `neural` no extra features."""

    scoring: Scoring | None = None
    neural: Analyzer | None = None

    def read(self, texts: Iterable[str], known: Mapping[str, Document] | None = None) -> Iterator[Document]:
        """Read lazily and in order. What is `known` is not read again."""
        for batch in batches(checked_texts(texts), _BATCH_CHARACTERS, _BATCH_TEXTS):
            new = [text for text in dict.fromkeys(batch) if not known or text not in known]
            documents = dict(zip(new, self._read_batch(new), strict=True))
            yield from (known[text] if known and text in known else documents[text] for text in batch)

    def read_all(self, items: Iterable[str | Document]) -> list[Document]:
        """Texts that repeat share one document. A document is not parsed again, though it may be scored again."""
        items = list(several(items))
        texts = list(checked_texts(item.text if isinstance(item, Document) else item for item in items))
        known = {item.text: self._adopt(item) for item in items if isinstance(item, Document)}
        known |= {document.text: document for document in self.read(dict.fromkeys(texts), known)}
        return [known[text] for text in texts]

    def _read_batch(self, texts: Sequence[str]) -> list[Document]:
        # The parser keeps one core busy, so the neural model runs beside it and not after it.
        pool = ThreadPoolExecutor(available_cores(), "tasci")
        try:
            extras = pool.map(partial(extra_features, self.neural), texts) if self.neural else [None] * len(texts)
            return [
                Document(text, packaged_analyzer().is_english(text), self._sentences(parsed), self._scorer, extra)
                for text, parsed, extra in zip(texts, shared_parser().parse(texts), extras, strict=True)
            ]
        finally:
            pool.shutdown(cancel_futures=True)

    def _adopt(self, document: Document) -> Document:
        if document.scored_by != self._scorer:
            document = replace(document, sentences=self._sentences(document.sentences), scored_by=self._scorer)
        if self.neural and document.extra is None:
            document = replace(document, extra=extra_features(self.neural, document.text))
        return document

    @property
    def _scorer(self) -> int | None:
        return self.scoring.checksum if self.scoring else None

    def _sentences(self, parsed: Sequence[ParsedSentence]) -> list[ReadSentence]:
        sentences, paths = [], None
        for number, sentence in enumerate(parsed):
            if self.scoring:
                tree = Tree(sentence.tokens)
                paths = Paths(number, tree, find_sentiment_words(tree, self.scoring), paths)
            candidates, judgements = list(find_candidates(sentence.tokens)), paths.judgements() if paths else []
            sentences.append(ReadSentence(sentence.start, sentence.end, sentence.tokens, candidates, judgements))
        return sentences
