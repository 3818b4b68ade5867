"""A model on disk: a folder of JSON files and one ONNX graph, under a format version."""

import io
import json
import os
import tempfile
import zlib
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from tasci.errors import ModelError, OutputError
from tasci.model.config import ModelConfig
from tasci.model.inputs import Vocabulary
from tasci.model.vectors import WordVectors

FORMAT_VERSION = 2  # format 1 is the same without word vectors
PACKAGED_MODEL = Path(__file__).parent.parent / "packaged_model"
CARD = "README.md"
_CONFIG, _GRAPH, _TOKENIZER, _LEXICON = "config.json", "model.onnx", "tokenizer.json", "lexicon.json"
_VECTOR_WORDS, _VECTORS = "vector_words.json", "vectors.npy"


@dataclass(frozen=True)
class StoredModel:
    config: ModelConfig
    vocabulary: Vocabulary
    graph: bytes

    @classmethod
    def read(cls, folder: Path) -> "StoredModel":
        """Read a model folder, checking every file against its checksum."""
        if not (folder / _CONFIG).is_file():
            raise ModelError(f"{folder} is not a model folder: it has no {_CONFIG}")
        try:
            stored = json.loads((folder / _CONFIG).read_bytes())
            if (version := stored.pop("format_version")) not in range(1, FORMAT_VERSION + 1):
                raise ModelError(
                    f"{folder} has model format {version}, but this release reads up to {FORMAT_VERSION}; upgrade tasci"
                )
            checksums = stored.pop("checksums")
            config = ModelConfig.from_dict(stored)
            names = (_GRAPH, _TOKENIZER, _LEXICON, *((_VECTOR_WORDS, _VECTORS) if config.vector_width else ()))
            files = {name: (folder / name).read_bytes() for name in names}
            damaged = [name for name, content in files.items() if zlib.crc32(content) != checksums[name]]
        except OSError as error:
            raise ModelError(f"The model is damaged: cannot read {error.filename} ({error.strerror})") from error
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise ModelError(f"The model is damaged: {folder / _CONFIG} is not valid ({error!r})") from error
        if damaged:
            raise ModelError(f"The model is damaged: {folder / damaged[0]} does not match its checksum")
        vectors = None
        if config.vector_width:
            vectors = WordVectors(json.loads(files[_VECTOR_WORDS]), np.load(io.BytesIO(files[_VECTORS])))
        vocabulary = Vocabulary(files[_TOKENIZER].decode(), json.loads(files[_LEXICON]), vectors)
        return cls(config, vocabulary, files[_GRAPH])

    def write(self, folder: Path, card: str | None = None) -> None:
        """Create the folder, which appears whole or not at all."""
        check_new_folder(folder)
        # The checksummed JSON has no line ends for git or an editor to convert.
        files = {
            _GRAPH: self.graph,
            _TOKENIZER: self.vocabulary.tokenizer.encode(),
            _LEXICON: json.dumps(dict(self.vocabulary.lexicon), separators=(",", ":")).encode(),
        }
        if vectors := self.vocabulary.vectors:
            np.save(table := io.BytesIO(), vectors.table)
            files |= {_VECTOR_WORDS: json.dumps(list(vectors.words)).encode(), _VECTORS: table.getvalue()}
        checksums = {name: zlib.crc32(content) for name, content in files.items()}
        stored = {"format_version": FORMAT_VERSION, "checksums": checksums, **asdict(self.config)}
        files[_CONFIG] = (json.dumps(stored, indent=2) + "\n").encode()
        if card is not None:
            files[CARD] = card.encode(errors="replace")
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".tasci-") as staging:
            (partial := Path(staging) / "model").mkdir()
            for name, content in files.items():
                (partial / name).write_bytes(content)
            if folder.exists():
                folder.rmdir()
            partial.rename(folder)


def check_new_folder(folder: Path) -> None:
    """Refuse, before any work is done, a place where a model cannot be written or would replace something."""
    is_empty = folder.is_dir() and not folder.is_symlink() and not any(folder.iterdir()) and not folder.samefile(".")
    if os.path.lexists(folder) and not is_empty:
        raise OutputError(f"{folder} already exists; name a new folder for the model")
    parent = next(parent for parent in folder.absolute().parents if parent.exists())
    if not (parent.is_dir() and os.access(parent, os.W_OK)):
        raise OutputError(f"Cannot write {folder}: {parent} is {'read-only' if parent.is_dir() else 'not a folder'}")
