"""Step 4: every sentiment word gets an aspect, by its path or else by position, and every aspect a polarity."""

from bisect import bisect_left
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field, replace

from tasci.hybrid.candidates import Candidate, find_mentions
from tasci.hybrid.documents import Document, ReadSentence
from tasci.hybrid.paths import Judgement, Target
from tasci.results import Analysis, Aspect, Evidence, Link, Opinion, Sentence

BY_PATH, NEAREST, PREVIOUS, NO_TARGET = "dependency path", "nearest aspect", "previous sentence", "no target"


@dataclass(slots=True)
class Term:
    """Tokens `first:last` of a sentence, or none of them. Each judgement comes with its sentence, rule and path."""

    sentence: int
    first: int = 0
    last: int = 0
    key: str | None = None  # if it is an explicit aspect
    judgements: list[tuple[int, Judgement, str, Target | None]] = field(default_factory=list)

    @property
    def score(self) -> float:
        return round(sum(judgement.word.score for _, judgement, _, _ in self.judgements), 3) + 0.0

    @property
    def polarity(self) -> str:
        return "positive" if (score := self.score) > 0 else "negative" if score < 0 else "neutral"


def pair(sentences: Sequence[ReadSentence], aspects: Container[str]) -> list[Term]:
    """A text's terms, sentence by sentence. A sentiment word with nothing to judge is a term without tokens."""
    targets: list[list[Target]] = [[] for _ in sentences]
    for sentence in sentences:
        for judgement in sentence.judgements:
            for target in judgement.targets:
                targets[target.sentence].append(target)
    terms = [
        _terms(number, sentence, find_mentions(sentence.candidates, aspects), targets[number])
        for number, sentence in enumerate(sentences)
    ]
    untargeted: list[Term] = []
    for number, sentence in enumerate(sentences):
        for judgement in sentence.judgements:
            index = judgement.word.token.index
            nearest = _nearest(terms[number], index)
            if nearest and nearest.first <= index < nearest.last:
                continue  # it is judged, or part of a name: "bad pain", "Best Buy"
            for target in judgement.targets:
                if term := _nearest(terms[target.sentence], target.first):
                    term.judgements.append((number, judgement, BY_PATH, target))
            if judgement.targets:
                continue
            if nearest:
                nearest.judgements.append((number, judgement, NEAREST, None))
            elif number and terms[number - 1]:
                terms[number - 1][-1].judgements.append((number, judgement, PREVIOUS, None))
            else:
                untargeted.append(Term(number, judgements=[(number, judgement, NO_TARGET, None)]))
    named = (part for found in terms for term in found if term.key or term.judgements for part in _verdicts(term))
    return sorted([*named, *untargeted], key=lambda term: term.sentence)


def _verdicts(term: Term) -> list[Term]:
    """A term counts twice if the next sentence contradicts its own, so that neither verdict hides the other."""
    if not term.judgements or term.judgements[-1][0] == term.sentence:
        return [term]
    own = replace(term, judgements=[entry for entry in term.judgements if entry[0] == term.sentence])
    later = replace(term, judgements=term.judgements[len(own.judgements) :])
    return [own, later] if own.score * later.score < 0 else [term]


def _terms(number: int, sentence: ReadSentence, mentions: Sequence[Candidate], targets: Iterable[Target]) -> list[Term]:
    """The explicit aspects and the paths' targets, joined where they overlap."""
    judging = {judgement.word.token.index for judgement in sentence.judgements}
    # However frequent "problem" is, on its own it judges something else.
    spans = [(first, last) for _, first, last in mentions if last - first > 1 or first not in judging]
    terms: list[Term] = []
    for first, last in sorted([*spans, *((target.first, target.last) for target in targets)]):
        if terms and first < terms[-1].last:
            terms[-1].last = max(last, terms[-1].last)
        else:
            terms.append(Term(number, first, last))
    for key, first, last in mentions:
        if (term := _nearest(terms, first)) and term.first <= first and last <= term.last:
            term.key = key
    return terms


def _nearest(terms: Sequence[Term], index: int) -> Term | None:
    """Of two that are as near, the one after: "love" stands before what it judges."""
    after = bisect_left(terms, index + 1, key=lambda term: term.last)
    around = terms[max(after - 1, 0) : after + 1]
    return min(reversed(around), key=lambda term: max(term.first - index, index - term.last + 1), default=None)


def to_analysis(document: Document, aspects: Container[str]) -> Analysis:
    sentences = document.sentences if document.english else []
    return Analysis(
        document.text,
        document.english,
        [Sentence(sentence.start, sentence.end, None, None) for sentence in sentences],
        [_aspect(term, document) for term in pair(sentences, aspects)],
    )


def _aspect(term: Term, document: Document) -> Aspect:
    evidence = Evidence("explicit" if term.key else "implicit", term.score)
    aspect = Aspect(None, sentence=term.sentence, polarity=term.polarity, evidence=evidence)
    if term.last:
        aspect.term, aspect.start, aspect.end = document.quote(term.sentence, term.first, term.last)
    for number, judgement, rule, target in term.judgements:
        word, pairs = judgement.word, [*(target.pairs if target else ()), *judgement.pairs]
        path = "-".join(target.path) if target else None
        aspect.opinions.append(Opinion(*document.quote(number, judgement.first, judgement.last)))
        evidence.links.append(
            Link(word.token.word, word.sentiwordnet, word.score, bool(word.negation), rule, path, pairs)
        )
    return aspect
