"""A model on disk: a folder of JSON files and one ONNX graph, under a format version."""

import hashlib
import io
import json
from dataclasses import asdict, dataclass
from os import PathLike
from pathlib import Path

import numpy as np

from tasci.errors import ModelError
from tasci.model.config import ModelConfig
from tasci.model.files import Files, opened, with_settings, write_folder
from tasci.model.inputs import Vocabulary
from tasci.model.vectors import WordVectors

FORMAT_VERSION = 2  # format 1 is the same without word vectors
PACKAGED_MODEL = Path(__file__).parent.parent / "packaged_model"
CARD = "README.md"
_CONFIG, _GRAPH, _TOKENIZER, _LEXICON = "config.json", "model.onnx", "tokenizer.json", "lexicon.json"
_VECTOR_WORDS, _VECTORS = "vector_words.json", "vectors.npy"


def folder_of(model: str | PathLike[str] | None) -> Path:
    folder = PACKAGED_MODEL if model is None else Path(model)
    if not (folder / _CONFIG).is_file():
        raise ModelError(f"{folder} is not a model folder: it has no {_CONFIG}")
    return folder


def identity(model: str | PathLike[str] | None) -> str:
    """Tells one model from another, by the settings, which hold the other files' checksums."""
    return hashlib.sha256((folder_of(model) / _CONFIG).read_bytes()).hexdigest()


@dataclass(frozen=True)
class StoredModel:
    config: ModelConfig
    vocabulary: Vocabulary
    graph: bytes

    @classmethod
    def read(cls, folder: Path) -> "StoredModel":
        """Read a model folder, checking every file against its checksum."""
        with opened(folder_of(folder) / _CONFIG, FORMAT_VERSION) as (settings, files):
            config, vectors = ModelConfig.from_dict(settings), None
            if config.vector_width:
                vectors = WordVectors(json.loads(files[_VECTOR_WORDS]), np.load(io.BytesIO(files[_VECTORS])))
            vocabulary = Vocabulary(files[_TOKENIZER].decode(), json.loads(files[_LEXICON]), vectors)
            return cls(config, vocabulary, files[_GRAPH])

    def write(self, folder: Path, card: str | None = None) -> None:
        write_folder(folder, self.files() | ({} if card is None else {CARD: card.encode(errors="replace")}))

    def files(self) -> Files:
        # The checksummed JSON has no line ends for git or an editor to convert.
        files = {
            _GRAPH: self.graph,
            _TOKENIZER: self.vocabulary.tokenizer.encode(),
            _LEXICON: json.dumps(dict(self.vocabulary.lexicon), separators=(",", ":")).encode(),
        }
        if vectors := self.vocabulary.vectors:
            np.save(table := io.BytesIO(), vectors.table)
            files |= {_VECTOR_WORDS: json.dumps(list(vectors.words)).encode(), _VECTORS: table.getvalue()}
        return with_settings(files, _CONFIG, FORMAT_VERSION, asdict(self.config))
