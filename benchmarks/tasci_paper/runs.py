"""Every run behind the tables, by the name of its file in `scores/`."""

from dataclasses import replace

from benchmarks.tasci_paper.experiment import TESTS, Run

REVIEWS, TWITTER = ("rest14", "lap14"), ("twitter14",)
SEEDS = (0, 1, 2)

# Settings are chosen by these runs, which never see a test set.
_reviews = Run(REVIEWS, "teacher", epochs=5, rate=8e-5, frozen_layers=4, split="dev")
_twitter = Run(TWITTER, "teacher", epochs=2, rate=4e-5, frozen_layers=4, split="dev")
_small = Run(("rest14",), "packaged", epochs=3, rate=1e-4, frozen_layers=2, without=("tagger",), split="dev")
TRIALS = {
    "dev-reviews-teacher": replace(_reviews, epochs=3, rate=4e-5),
    "dev-reviews-teacher-longer": _reviews,
    "dev-reviews-averaged": replace(_reviews, averaged=2),
    "dev-reviews-extra": replace(_reviews, extra=("acos-laptop",), frozen_layers=0),
    "dev-twitter-teacher": _twitter,
    "dev-twitter-teacher-marked": replace(_twitter, marked=True),
    "dev-small": _small,
    "dev-small-faster": replace(_small, rate=2.5e-4),
    "dev-twitter-teacher-longer": replace(_twitter, epochs=3, rate=8e-5),
    "dev-twitter-modernbert": replace(_twitter, start="modernbert", rate=8e-5),
}

# On dev, one run and the average of two were level; the average depends less on the seed.
HEADLINE = {
    "headline-reviews": replace(_reviews, averaged=2, split="test"),
    "headline-twitter": replace(_twitter, split="test"),
}
NO_EXTRA_DATA = {
    **{f"plain-{corpus}": replace(_reviews, corpora=(corpus,), start="roberta", split="test") for corpus in REVIEWS},
    "plain-twitter14": replace(_twitter, start="roberta", split="test"),
}

_full = replace(_small, split="test")
_VARIANTS = {
    "full": _full,
    "without-intent": replace(_full, without=("tagger", "intent")),
    "without-sentiment-features": replace(_full, without=("tagger", "sentiment_features")),
    "gat-only": replace(_full, without=("tagger", "intent", "sentiment_features")),
    "dependency-graph": replace(_full, dependency_graph=True),
    "glove": replace(_full, glove=True),
}
ABLATIONS = {
    variant: {
        f"{variant}-{corpus}-{seed}": replace(run, corpora=(corpus,), seed=seed, epochs=2 if corpus in TWITTER else 3)
        for corpus in TESTS
        for seed in (SEEDS if corpus == "rest14" else SEEDS[:1])
    }
    for variant, run in _VARIANTS.items()
}
# The paper's three corpora have no previous sentences, and rest16 does.
CONTEXT = {
    variant: {f"{variant}-rest16-{seed}": replace(_full, corpora=("rest16",), seed=seed, without=off) for seed in SEEDS}
    for variant, off in (("full", ("tagger",)), ("without-context", ("tagger", "context")))
}

ALL = {
    name: run
    for group in (TRIALS, HEADLINE, NO_EXTRA_DATA, *ABLATIONS.values(), *CONTEXT.values())
    for name, run in group.items()
}
