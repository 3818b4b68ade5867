"""Two research formats of plain lines: a target marked `$T$`, and ASTE's triplets."""

import ast
import re
from collections.abc import Iterable, Sequence

from tasci.corpus.faults import Faults, quoted
from tasci.corpus.labelled import Corpus, LabelledAspect, LabelledSentence, Layer
from tasci.corpus.names import SIGNS
from tasci.errors import InputError
from tasci.text.words import Span

TARGET, TRIPLETS = "$T$", "####"


def _filled(lines: Iterable[str]) -> list[tuple[str, str]]:
    return [(f"line {number}", line.strip()) for number, line in enumerate(lines, 1) if line.strip()]


def read_targets(lines: Iterable[str], faults: Faults) -> Corpus:
    """Three lines to a target: its sentence, itself and its polarity. Other terms are unmarked."""
    filled, sentences = _filled(lines), []
    names = {} if any(polarity == "2" for _, polarity in filled[2::3]) else SIGNS  # 0, 1 and 2 are another scheme
    for first in range(0, len(filled), 3):
        (line, template), *rest = filled[first : first + 3]
        with faults.at(line) as place:
            if TARGET not in template or len(rest) < 2 or TARGET in rest[1][1]:
                raise InputError(f"expected three lines: a sentence with {TARGET}, the target, and its polarity")
            (_, target), (polarity_line, polarity) = rest
            span = template.index(TARGET), template.index(TARGET) + len(target)
            polarity = names.get(polarity, polarity)
            aspect = LabelledAspect(span, polarity, place=f"{faults.file}, {polarity_line}")
            text = template.replace(TARGET, target)
            sentences.append(LabelledSentence(text, (aspect,), layers=Layer.POLARITY, place=place))
        faults.check()  # every later line would be out of step
    return Corpus(sentences)


def read_triplets(lines: Iterable[str], faults: Faults) -> Corpus:
    """`The soup was cold .####[([1], [3], 'NEG')]`, where the numbers count tokens."""
    sentences = []
    for line, content in _filled(lines):
        with faults.at(line) as place:
            text, _, written = content.rpartition(TRIPLETS)
            tokens = [match.span() for match in re.finditer(r"\S+", text)]
            opinions: dict[tuple[Span, str], list[Span]] = {}
            for term, opinion, polarity in _triplets(written):
                opinions.setdefault((_span(tokens, term), polarity), []).append(_span(tokens, opinion))
            aspects = tuple(LabelledAspect(*key, opinions=tuple(spans)) for key, spans in opinions.items())
            sentences.append(LabelledSentence(text, aspects, place=place))
    return Corpus(sentences)


def _triplets(written: str) -> list[tuple[list[int], list[int], str]]:
    try:
        return [(list(term), list(opinion), polarity.strip()) for term, opinion, polarity in ast.literal_eval(written)]
    except (ValueError, SyntaxError, TypeError, AttributeError, MemoryError, RecursionError) as error:
        raise InputError(f"expected a sentence, then {TRIPLETS}[([term], [opinion], 'POS'), ...]") from error


def _span(tokens: Sequence[Span], numbers: list[int]) -> Span:
    if not numbers or not all(type(number) is int and 0 <= number < len(tokens) for number in numbers):
        raise InputError(f"{quoted(numbers)} are not among its {len(tokens)} tokens, which count from 0")
    return tokens[min(numbers)][0], tokens[max(numbers)][1]
