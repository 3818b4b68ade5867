import pytest
import torch
from transformers import BertConfig

from tasci.corpus import LabelledAspect, LabelledSentence
from tasci.model.config import ModelConfig
from tasci.model.folder import PACKAGED_MODEL, StoredModel
from tasci.network.model import TorchModel


@pytest.fixture(scope="session")
def tiny_model():
    """Makes an untrained network that is small enough to train in a test."""
    packaged = StoredModel.read(PACKAGED_MODEL)

    def make(encoder=BertConfig, **config):
        torch.manual_seed(0)
        size = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
        stored = encoder(vocab_size=packaged.config.encoder["vocab_size"], **size).to_dict()
        return TorchModel.untrained(ModelConfig(stored, intent_width=16, **config), packaged.vocabulary)

    return make


@pytest.fixture(scope="session")
def sentences():
    """Each term with each opinion, then an implicit aspect whose sentence takes its intent from the one before."""
    made = []
    for term, category in [("soup", "quality"), ("night porter", "people"), ("fee", "price")]:
        for opinion, polarity, intent in [("great", "positive", "praise"), ("not good", "negative", "complaint")]:
            text = f"The {term} was {opinion}"
            aspect = LabelledAspect((4, 4 + len(term)), polarity, category, ((text.index(opinion), len(text)),))
            implicit = LabelledAspect(None, "neutral", "speed", ((0, 5),))
            made += [
                LabelledSentence(text, (aspect,), intent),
                LabelledSentence("Quick as ever", (implicit,), intent, text),
            ]
    return made
