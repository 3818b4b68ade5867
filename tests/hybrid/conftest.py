import random

import pytest

from tasci import hybrid

# Invented scores in SentiWordNet's format, so that most tests run without the real file.
SMALL_LEXICON = """# POS\tID\tPosScore\tNegScore\tSynsetTerms\tGloss
a\t1\t0.75\t0\tgood#1 lovely#1 great#1 happy#1 friendly#1 clean#1\tone
a\t2\t0\t0.625\tbad#1 awful#1 rude#1 dirty#1 terrible#1\ttwo
a\t3\t0.5\t0\texpensive#1 happier#1\tthree
v\t4\t0.5\t0\tlove#1\tfour
v\t5\t0\t0.75\thate#1\tfive
n\t6\t0\t0.5\tproblem#1\tsix
r\t7\t0.5\t0\twell#1 beautifully#1\tseven
r\t8\t0\t0.5\tterribly#1\teight
\t\t\t\t#\t
"""


@pytest.fixture(scope="session")
def lexicon(tmp_path_factory):
    path = tmp_path_factory.mktemp("lexicon") / "small.txt"
    path.write_text(SMALL_LEXICON)
    return path


@pytest.fixture(scope="session")
def sentiwordnet(data):
    return data / "lexicons/sentiwordnet/SentiWordNet_3.0.0.txt.gz"


@pytest.fixture(scope="session")
def rules(lexicon):
    return hybrid.HybridAnalyzer(sentiwordnet=lexicon)


@pytest.fixture(scope="session")
def reviews():
    """Ninety different texts and their labels, in three classes."""
    rng = random.Random(0)
    things = "room", "breakfast", "pool", "reception desk", "garden", "bar"
    endings = "on Monday", "this summer", "when we came", "during our stay", "in the evening"
    wordings = {
        "praise": ["The {} was lovely {}.", "We loved the {} {}.", "Such a great {} {}!"],
        "complaint": ["The {} was dirty {}.", "We hated the {} {}.", "What an awful {} {}!"],
        "question": ["Is the {} open {}?", "Where was the {} {}?", "Can we use the {} {}?"],
    }
    rows = [
        (rng.choice(forms).format(thing, ending), label)
        for label, forms in wordings.items()
        for thing in things
        for ending in endings
    ]
    rng.shuffle(rows)
    return [text for text, _ in rows], [label for _, label in rows]
