"""What every kind of model folder shares: JSON settings with a format version, and other files under checksums."""

import json
import os
import tempfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tasci.errors import ModelError, OutputError

Files = dict[str, bytes]


def with_settings(files: Files, name: str, version: int, settings: Mapping[str, Any]) -> Files:
    checksums = {name: zlib.crc32(content) for name, content in files.items()}
    stored = {"format_version": version, "checksums": checksums, **settings}
    return files | {name: (json.dumps(stored, indent=2) + "\n").encode()}


@contextmanager
def opened(path: Path, latest_version: int) -> Iterator[tuple[dict[str, Any], Files]]:
    """Yield the settings at `path` and the files that they list. A failure to make sense of them is damage."""
    folder = path.parent
    try:
        settings = json.loads(path.read_bytes())
        if (version := settings.pop("format_version")) not in range(1, latest_version + 1):
            raise ModelError(
                f"{folder} has model format {version}, but this release reads up to {latest_version}; upgrade tasci"
            )
        checksums = settings.pop("checksums")
        files = {name: (folder / Path(name).name).read_bytes() for name in checksums}
        if damaged := [name for name, content in files.items() if zlib.crc32(content) != checksums[name]]:
            raise ModelError(f"The model is damaged: {folder / damaged[0]} does not match its checksum")
        yield settings, files
    except OSError as error:
        raise ModelError(f"The model is damaged: cannot read {error.filename} ({error.strerror})") from error
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise ModelError(f"The model is damaged: {path} is not valid ({error!r})") from error


def write_folder(folder: Path, files: Files) -> None:
    """Create the folder, which appears whole or not at all."""
    check_new_folder(folder)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".tasci-") as staging:
        partial = Path(staging) / "model"
        for name, content in files.items():
            (partial / name).parent.mkdir(parents=True, exist_ok=True)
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
