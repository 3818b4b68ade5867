"""A model on disk: a folder of JSON files and one ONNX graph, under a format version."""

import json
import tempfile
import zlib
from dataclasses import asdict, dataclass
from pathlib import Path

from tasci.errors import ModelError, OutputError
from tasci.model.config import ModelConfig
from tasci.model.inputs import Vocabulary

FORMAT_VERSION = 1
PACKAGED_MODEL = Path(__file__).parent.parent / "packaged_model"
CARD = "README.md"
_CONFIG, _GRAPH, _TOKENIZER, _LEXICON = "config.json", "model.onnx", "tokenizer.json", "lexicon.json"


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
            if (version := stored.pop("format_version")) != FORMAT_VERSION:
                raise ModelError(
                    f"{folder} has model format {version}, but this release reads {FORMAT_VERSION}; upgrade tasci"
                )
            checksums = stored.pop("checksums")
            config = ModelConfig.from_dict(stored)
            files = {name: (folder / name).read_bytes() for name in (_GRAPH, _TOKENIZER, _LEXICON)}
            damaged = [name for name, content in files.items() if zlib.crc32(content) != checksums[name]]
        except OSError as error:
            raise ModelError(f"The model is damaged: cannot read {error.filename} ({error.strerror})") from error
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise ModelError(f"The model is damaged: {folder / _CONFIG} is not valid ({error!r})") from error
        if damaged:
            raise ModelError(f"The model is damaged: {folder / damaged[0]} does not match its checksum")
        vocabulary = Vocabulary(files[_TOKENIZER].decode(), json.loads(files[_LEXICON]))
        return cls(config, vocabulary, files[_GRAPH])

    def write(self, folder: Path) -> None:
        """Create the folder, which appears whole or not at all."""
        if folder.exists():
            raise OutputError(f"{folder} already exists; name a new folder for the model")
        # The checksummed JSON has no line ends for git or an editor to convert.
        files = {
            _GRAPH: self.graph,
            _TOKENIZER: self.vocabulary.tokenizer.encode(),
            _LEXICON: json.dumps(dict(self.vocabulary.lexicon), separators=(",", ":")).encode(),
        }
        checksums = {name: zlib.crc32(content) for name, content in files.items()}
        stored = {"format_version": FORMAT_VERSION, "checksums": checksums, **asdict(self.config)}
        files[_CONFIG] = (json.dumps(stored, indent=2) + "\n").encode()
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".tasci-") as staging:
            (partial := Path(staging) / "model").mkdir()
            for name, content in files.items():
                (partial / name).write_bytes(content)
            partial.rename(folder)
