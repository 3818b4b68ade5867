"""The hidden folder beside an output, which one run at a time works in."""

import os
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from tasci.errors import OutputError


class Workspace(NamedTuple):
    journal: Path  # outlives a run that is stopped
    staging: Path


@contextmanager
def workspace_of(output: Path) -> Iterator[Workspace]:
    """The system drops the lock of a killed run, so none is ever stale."""
    from filelock import FileLock, Timeout  # only a run to a file need wait for this import

    target = output.resolve()
    name = f".tasci-{target.name[:40]}-{zlib.crc32(os.fsencode(target.name)):08x}"
    folder, lock_file = target.with_name(name), target.with_name(f"{name}.lock")
    space, lock = Workspace(folder / "journal", folder / "staging"), FileLock(lock_file, blocking=False)
    try:
        try:
            lock.acquire()
            folder.mkdir(mode=0o700, exist_ok=True)
            shutil.rmtree(space.staging, ignore_errors=True)
            space.staging.mkdir()
        except Timeout:
            raise OutputError(f"Another run is writing {output}; wait for it, or name another output") from None
        except OSError as error:
            raise OutputError(f"Cannot write {output}: {error.strerror or error}") from error
        with _tidied(folder, space):
            yield space
    finally:
        if lock.is_locked:
            with suppress(OSError):  # while it is held, or it could be the next run's that goes
                lock_file.unlink()
            lock.release()


@contextmanager
def _tidied(folder: Path, space: Workspace) -> Iterator[None]:
    """The journal stays unless the run is done, or failed in its own output in a way that would only repeat."""
    try:
        yield
        space.journal.unlink(missing_ok=True)
    except OutputError as error:
        if not isinstance(error.__cause__, OSError):
            space.journal.unlink(missing_ok=True)
        raise
    finally:
        shutil.rmtree(space.staging if space.journal.exists() else folder, ignore_errors=True)
