"""Products, branches or versions side by side."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tasci.insights.tables.section import LEAVING, WARNING, Section
from tasci.insights.tables.statistics import FALSE_ALARMS, Split, share_with_interval

MIN_BASE = 30
MORE, FEWER = "more", "fewer"
THEMES_COMPARED = 6
_MOST_GROUPS = 200


class GroupRow(NamedTuple):
    """A group under the minimum base has its counts, but no rating and no share."""

    group: str
    reviews: int
    rating: float | None
    negative: int
    negative_share: float | None
    leaving: int


class ComparisonRow(NamedTuple):
    """`differs` is `more` or `fewer` where the group differs from the rest beyond chance."""

    group: str
    theme: str
    reviews: int
    complaints: int
    share: float
    share_low: float
    share_high: float
    differs: str | None


@dataclass
class Comparison:
    groups: list[GroupRow]
    rows: list[ComparisonRow]
    large: set[str]  # the groups that are compared
    min_base: int


def compare_groups(section: Section, min_base: int) -> Comparison:
    sizes = Counter(review.group for review in section.reviews if review.group is not None)
    numbers = {group: number for number, (group, _) in enumerate(sizes.most_common())}
    places = np.array([numbers.get(review.group or "", len(numbers)) for review in section.reviews], int)
    is_rated = ~np.isnan(section.ratings)
    negative, leaving, rated, stars = (
        np.bincount(places, weights, len(numbers)).tolist()
        for weights in (
            section.is_negative,
            section.has_intent(LEAVING, WARNING),
            is_rated,
            np.nan_to_num(section.ratings),
        )
    )
    groups = []
    for group, n in numbers.items():
        rating, share = stars[n] / rated[n] if rated[n] >= min_base else None, negative[n] / sizes[group]
        groups.append(
            GroupRow(
                group,
                sizes[group],
                rating,
                int(negative[n]),
                share if sizes[group] >= min_base else None,
                int(leaving[n]),
            )
        )

    large = [group for group in numbers if sizes[group] >= min_base][:_MOST_GROUPS]
    themes = [theme for theme in section.ranking[:THEMES_COMPARED] if section.complaints[:, theme].any()]
    rows = []
    for group in large:
        own = places == numbers[group]
        split = Split(~own & (places < len(numbers)), own)
        for theme in themes:
            flags = section.complaints[:, theme]
            count, (rest, share, p_value) = int(flags[own].sum()), split.test(flags)
            differs = (MORE if share > rest else FEWER) if p_value * len(large) * len(themes) < FALSE_ALARMS else None
            with_interval = share_with_interval(count, sizes[group])
            name = section.themes[theme].name
            rows.append(ComparisonRow(group, name, sizes[group], count, *with_interval, differs))
    return Comparison(groups, rows, set(large), min_base)
