import gzip
import zipfile

import nltk.data
import pytest

import tasci
from tasci.hybrid import parsing, sentiwordnet
from tasci.hybrid.sentiwordnet import VARIABLE, load_lexicon


@pytest.fixture
def nltk_folder(tmp_path, monkeypatch):
    monkeypatch.delenv(VARIABLE, raising=False)
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    sentiwordnet._from_nltk.cache_clear()
    yield tmp_path
    sentiwordnet._from_nltk.cache_clear()


def test_rarer_senses_count_for_less(tmp_path):
    path = tmp_path / "senses.txt.gz"
    path.write_bytes(
        gzip.compress(b"a\t1\t0.75\t0\tsharp#1 very_sharp#1\tx\r\na\t2\t0\t0.75\tsharp#2\tx\r\nn\t3\t0\t0\tpen#1\tx")
    )
    assert load_lexicon(path) == {"sharp#a": (0.5, 0.25)}


@pytest.mark.parametrize("zipped", [True, False])
def test_nltks_download_is_found(nltk_folder, lexicon, zipped):
    (corpora := nltk_folder / "corpora").mkdir()
    with zipfile.ZipFile(corpora / "sentiwordnet.zip", "w") as archive:
        archive.write(lexicon, "sentiwordnet/SentiWordNet_3.0.0.txt")
        if not zipped:
            archive.extractall(corpora)
    assert load_lexicon() == load_lexicon(lexicon)


def test_what_is_missing_comes_with_the_command_that_gets_it(nltk_folder, monkeypatch):
    with pytest.raises(tasci.ModelError, match=r"python -m nltk\.downloader sentiwordnet"):
        load_lexicon()
    monkeypatch.setattr(parsing, "PARSER", "en_core_web_absent")
    with pytest.raises(tasci.ModelError, match="python -m spacy download en_core_web_absent"):
        parsing.Parser()


@pytest.mark.parametrize(
    ("content", "message"), [(None, "Cannot read"), (b"", "scores no word"), (b"good\t1.9\n", "line 1")]
)
def test_a_file_that_is_not_sentiwordnet_is_refused(tmp_path, content, message):
    if content is not None:
        (tmp_path / "words.txt").write_bytes(content)
    with pytest.raises(tasci.ModelError, match=message):
        load_lexicon(tmp_path / "words.txt")
