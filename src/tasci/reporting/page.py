"""The report as HTML."""

import json
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from tasci.insights.findings import Findings
from tasci.insights.reviews import Feedback
from tasci.insights.sources.repeats import LONG_WORDS
from tasci.insights.tables import change, intents, ranking, section
from tasci.reporting.evidence import embeddable, gather_evidence
from tasci.reporting.views import FEW_ANSWERS, View
from tasci.tables.writing.flat import storable_text

_ASSETS = Path(__file__).with_name("assets")
_LONGEST_QUOTE = 240


def render_page(title: str, feedback: Feedback, findings: Sequence[Findings]) -> str:
    views = _views(findings)
    evidence = gather_evidence(findings, feedback.files)
    names = {
        "themes": [*(theme.name for theme in findings[0].section.themes), "overall verdict"],
        "noun": "answer" if len(findings) > 1 else "review",
        "files": feedback.files,
        "group": feedback.columns.get("group"),
        "sampled": evidence.kept < evidence.total,
        "charts": [chart for view in views for chart in view.charts()],
    }
    page = (
        _templates()
        .get_template("page.html")
        .render(
            title=title,
            feedback=feedback,
            views=views,
            noun=names["noun"],
            evidence=evidence,
            reviews=Markup(evidence.json),
            names=Markup(embeddable(json.dumps(names, ensure_ascii=False))),
            asset=lambda name: Markup((_ASSETS / name).read_text(encoding="utf-8")),
            plotly=_plotly() if names["charts"] else None,
        )
    )
    return storable_text(page)


def render_summary(title: str, feedback: Feedback, findings: Sequence[Findings]) -> str:
    """For a notebook: the main table alone, with no script and no review."""
    views = _views(findings)
    return storable_text(_templates().get_template("notebook.html").render(title=title, feedback=feedback, views=views))


def _views(findings: Sequence[Findings]) -> list[View]:
    return [View(number, found, is_survey=len(findings) > 1) for number, found in enumerate(findings)]


def _plotly() -> Markup:
    """The library's script, from its package. Importing the package itself would take longer than the report."""
    spec = find_spec("plotly")
    assert spec and spec.origin  # a dependency
    return Markup((Path(spec.origin).parent / "package_data/plotly.min.js").read_text(encoding="utf-8"))


def _percent(share: float) -> str:
    return f"{share:.1%}" if 0 < share < 0.0995 else f"{share:.0%}"


@cache
def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_ASSETS),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    filters: dict[str, Any] = {
        "n": "{:,}".format,
        "percent": _percent,
        "signed": lambda value: f"{value:+z.1f}".replace("-", "−"),
        "clipped": lambda text: text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…",
    }
    environment.filters.update(filters)
    environment.globals.update(
        FEW_ANSWERS=FEW_ANSWERS,
        LONG_WORDS=LONG_WORDS,
        LEAST_RATED=ranking.LEAST_RATED,
        LEAST_SIDE=change.LEAST_SIDE,
        NO_THEME=intents.NO_THEME,
        LEAVES=[section.LEAVING, section.WARNING],
    )
    return environment
