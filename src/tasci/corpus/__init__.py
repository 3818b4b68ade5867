"""Labelled sentences, and the files that training and evaluation read them from."""

from tasci.corpus.formats import read_corpus
from tasci.corpus.labelled import Corpus, LabelledAspect, LabelledSentence, Layer

__all__ = ["Corpus", "LabelledAspect", "LabelledSentence", "Layer", "read_corpus"]
