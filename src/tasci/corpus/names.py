"""Label names as people type them: other capitals and short forms are one name, and a slip is refused."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches

from tasci.corpus.faults import quoted
from tasci.corpus.labelled import CONFLICT, LabelledSentence, Layer
from tasci.errors import InputError
from tasci.model.config import Labels

# The layers that have names, and the field of `Labels` that holds them.
NAMED_LAYERS = {Layer.POLARITY: "polarities", Layer.CATEGORY: "categories", Layer.INTENT: "intents"}
MOST_NAMES = 1_000
_SHORT_POLARITIES = {"pos": "positive", "neg": "negative", "neu": "neutral"}
SIGNS = {"1": "positive", "+1": "positive", "0": "neutral", "-1": "negative"}
_OPPOSITE = re.compile(r"(?:dis|un|in|non?|not)[-_ ]?")
_RARE = 2
_ALIKE = 0.8


def names_used(sentences: Iterable[LabelledSentence], layer: Layer) -> Counter[str]:
    return Counter(name for name, _ in _uses(sentences, layer))


def _uses(sentences: Iterable[LabelledSentence], layer: Layer) -> Iterator[tuple[str, str]]:
    """Each label of a layer, with its place."""
    for sentence in sentences:
        if layer not in sentence.layers:
            continue
        if layer == Layer.INTENT and sentence.intent:
            yield sentence.intent, sentence.place
        for aspect in sentence.aspects if layer != Layer.INTENT else ():
            if name := aspect.polarity if layer == Layer.POLARITY else aspect.category:
                yield name, aspect.place or sentence.place


def name_signs(sentences: list[LabelledSentence]) -> list[LabelledSentence]:
    """Read a file's polarities 1, 0 and -1 as words. Without a -1, nothing says whether 0 is neutral or negative."""
    written = {name: name.removesuffix(".0") for name in names_used(sentences, Layer.POLARITY) if name != CONFLICT}
    if "-1" not in written.values() or not SIGNS.keys() >= set(written.values()):
        return sentences
    names: dict[str | None, str] = {name: SIGNS[sign] for name, sign in written.items()}
    return [
        replace(s, aspects=tuple(replace(a, polarity=names.get(a.polarity, a.polarity)) for a in s.aspects))
        for s in sentences
    ]


def settle_names(sentences: Sequence[LabelledSentence], known: Labels) -> list[LabelledSentence]:
    """Spell each label as the model does, or else as the data most often does."""
    polarity, category, intent = (
        _spellings(list(_uses(sentences, layer)), layer, getattr(known, field)) for layer, field in NAMED_LAYERS.items()
    )
    return [
        replace(
            sentence,
            intent=intent.get(sentence.intent),
            aspects=tuple(
                replace(aspect, polarity=polarity.get(aspect.polarity), category=category.get(aspect.category))
                for aspect in sentence.aspects
            ),
        )
        for sentence in sentences
    ]


def _key(name: str) -> str:
    return " ".join(name.casefold().split())


def _spellings(uses: Sequence[tuple[str, str]], layer: Layer, known: Sequence[str]) -> dict[str | None, str]:
    written = Counter(name for name, _ in uses)
    if len(written) > MOST_NAMES:
        raise InputError(f"The data has {len(written):,} names for {layer.listed()}; the limit is {MOST_NAMES:,}")
    by_key = {_key(name): name for name in known}
    if layer == Layer.POLARITY:
        short = {form: name for form, name in _SHORT_POLARITIES.items() if name in known}
        by_key = {CONFLICT: CONFLICT} | short | by_key
    spellings: dict[str | None, str] = {
        name: by_key.setdefault(_key(name), name.strip()) for name, _ in written.most_common()
    }
    counts = Counter(spellings[name] for name, _ in uses)
    mostly_known = 2 * sum(counts[name] for name in known) > counts.total()
    for name, place in uses:
        if counts[spellings[name]] > _RARE or spellings[name] in (*known, CONFLICT):
            continue
        usual = {_key(other): other for other in counts if counts[other] >= 5 * counts[spellings[name]]}
        usual |= {_key(other): other for other in known if mostly_known}
        alike = get_close_matches(_key(name), usual, 1, _ALIKE)
        if alike and not _differ_on_purpose(_key(name), alike[0]):
            fault = f"the {layer.listed()} {quoted(name)} looks like a slip for {usual[alike[0]]!r}"
        elif layer == Layer.POLARITY and mostly_known:
            fault = f"{quoted(name)} is not a polarity ({', '.join(known)})"
        else:
            continue
        raise InputError(f"{place}: {fault}; as a name of your own, it needs at least {_RARE + 1} examples")
    return spellings


def _differ_on_purpose(first: str, second: str) -> bool:
    """As do "tier 1" and "tier 2", FOOD#PRICES and DRINKS#PRICES, or "happy" and "unhappy"."""
    shorter, longer = sorted((first, second), key=len)
    return bool(re.search(r"[\d#]", first) or _OPPOSITE.fullmatch(longer.removesuffix(shorter)))
