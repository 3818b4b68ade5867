"""Put spaCy's English model into this environment: by `spacy download`, or from conda-forge where that fails."""

import shutil
import subprocess
import sys
import sysconfig
import tempfile
from importlib.util import find_spec
from pathlib import Path

PARSER = "en_core_web_sm"


def from_conda_forge() -> None:
    conda = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if conda is None:
        sys.exit(f"Could not get {PARSER}: `spacy download` failed, and there is no micromamba, mamba or conda")
    with tempfile.TemporaryDirectory() as scratch:
        prefix = Path(scratch) / "env"
        options = ["--yes", "--quiet", "--no-deps", "--override-channels", "--channel", "conda-forge"]
        subprocess.run([conda, "create", "--prefix", prefix, *options, f"spacy-model-{PARSER}"], check=True)
        # With no Python in the prefix, where the package lands depends on the installer.
        package = next(prefix.glob(f"**/{PARSER}/__init__.py")).parent
        for folder in package.parent.glob(f"{PARSER}*/"):
            shutil.copytree(folder, Path(sysconfig.get_path("purelib")) / folder.name, dirs_exist_ok=True)


def main() -> None:
    if find_spec(PARSER):
        return
    if subprocess.run([sys.executable, "-m", "spacy", "download", PARSER], capture_output=True).returncode:
        print("`spacy download` failed; trying conda-forge")
        from_conda_forge()


if __name__ == "__main__":
    main()
