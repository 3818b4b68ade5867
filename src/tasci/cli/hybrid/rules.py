"""`tasci hybrid aspects` and `analyze`, which need no labels."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option, echo

from tasci.cli import options
from tasci.cli.delivery import AnalyzeMany, checked_source, deliver
from tasci.cli.extras import require_extra
from tasci.cli.feedback import choose_job, source_of
from tasci.cli.grids import print_grid
from tasci.cli.hybrid.shared import Paper, SentiWordNet, refuse_with_model
from tasci.cli.messages import counted, tell
from tasci.tables.reading import open_table
from tasci.tables.records import Job

if TYPE_CHECKING:
    from tasci.hybrid import Thresholds

Frequency = Annotated[
    float | None, Option(metavar="SHARE", help="An aspect's words are in more than this share of sentences: 0.01.")
]
Support = Annotated[float | None, Option(metavar="SHARE", help="The aspect is in at least this share of them: 0.001.")]
Confidence = Annotated[
    float | None, Option(metavar="SHARE", help="One of its words predicts it at least this often: 0.5.")
]
_EXAMPLE_WIDTH = 100


def aspects(
    file: Annotated[Path, options.FEEDBACK],
    as_json: Annotated[bool, Option("--json", help="Print the aspects as JSON.")] = False,
    text_column: options.TextColumn = None,
    min_frequency: Frequency = None,
    min_support: Support = None,
    min_confidence: Confidence = None,
    kind: options.Format = None,
    encoding: options.Encoding = None,
    sheet: options.Sheet = None,
    header_row: options.HeaderRow = None,
) -> None:
    """List what a file's texts often talk about."""
    require_extra("tasci.hybrid")
    from tasci.hybrid.analyzer import draw_sample, find_aspects

    thresholds = _thresholds(min_frequency=min_frequency, min_support=min_support, min_confidence=min_confidence)
    with open_table(source_of(file), kind=kind, encoding=encoding, sheet=sheet, header_row=header_row) as table:
        sample = draw_sample(choose_job(table, text_column or ()).texts())
    found = find_aspects(sample.texts, thresholds)
    if as_json:
        echo(json.dumps([aspect.to_dict() for aspect in found], indent=2))
    elif found:
        rows = [
            [a.term, f"{a.count:,}", f"{a.support:.1%}", f"{a.confidence:.0%}", a.example[:_EXAMPLE_WIDTH]]
            for a in found
        ]
        print_grid([["Aspect", "Sentences", "Support", "Confidence", "Example"], *rows], ends_in_text=True)
    texts = counted(sample.drawn_from, "text")
    if len(sample.texts) < sample.drawn_from:
        texts = f"a random {len(sample.texts):,} of the {texts}"
    tell(f"{counted(len(found), 'frequent aspect')} in {texts}." if found else _none_frequent(texts, thresholds))


def analyze(
    file: Annotated[Path | None, options.FEEDBACK] = None,
    text: options.Text = None,
    output: options.Results = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON Lines, even on a terminal.")] = False,
    text_column: options.TextColumn = None,
    model: Annotated[
        Path | None,
        Option(readable=False, help="A folder from `hybrid train`: use its aspects, and add its prediction."),
    ] = None,
    sentiwordnet: SentiWordNet = None,
    paper: Paper = False,
    min_frequency: Frequency = None,
    min_support: Support = None,
    min_confidence: Confidence = None,
    kind: options.Format = None,
    encoding: options.Encoding = None,
    sheet: options.Sheet = None,
    header_row: options.HeaderRow = None,
) -> None:
    """Give each aspect with its sentiment words, their scores, and the path or rule that paired them."""
    source = checked_source(file, text, output)
    require_extra("tasci.hybrid")
    from tasci import hybrid

    shares = {"min_frequency": min_frequency, "min_support": min_support, "min_confidence": min_confidence}
    reading = {"kind": kind, "encoding": encoding, "sheet": sheet, "header_row": header_row}
    if model is not None:
        refuse_with_model(sentiwordnet=sentiwordnet, paper=paper, **shares)
        trained = hybrid.load(model)
        extras = ["evidence", "prediction"]
        deliver(source, output, lambda _: trained.analyze_many, text_column, reading, extras=extras, as_json=as_json)
        return
    thresholds, analyzer = _thresholds(**shares), hybrid.HybridAnalyzer(sentiwordnet=sentiwordnet, paper=paper)

    def prepare(job: Job) -> AnalyzeMany:
        if file is not None:
            tell("Finding the frequent aspects...")
        if not analyzer.fit(job.texts(), thresholds).aspects and file is not None:
            tell(f"{_none_frequent(counted(job.record_count, 'text'), thresholds)} Every aspect will be implicit.")
        return analyzer.analyze_many

    deliver(source, output, prepare, text_column, reading, extras=["evidence"], as_json=as_json)


def _thresholds(**shares: float | None) -> "Thresholds":
    from tasci.hybrid import Thresholds

    return Thresholds(**{name: share for name, share in shares.items() if share is not None})


def _none_frequent(texts: str, thresholds: "Thresholds") -> str:
    share = max(thresholds.min_frequency, thresholds.min_support)
    return (
        f"No frequent aspect in {texts}: no noun is in two or more English sentences and over {100 * share:g}% of them "
        "(see --min-frequency, --min-support and --min-confidence)."
    )
