"""How many rows were read, and whether the unread ones bend the picture."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from tasci.insights.reviews import Review, Status
from tasci.insights.tables.statistics import share_with_interval

_LEAST_UNREAD = 10
_LARGE_SHARE = 0.2
_STANDS_OUT = 0.1


class CoverageRow(NamedTuple):
    rows: int
    read: int
    empty: int
    not_english: int
    repeats: int
    overlaps: int


def coverage_row(rows: Sequence[Review]) -> CoverageRow:
    counts = Counter(review.status for review in rows)
    return CoverageRow(len(rows), *(counts[status] for status in Status))


def _stands_out(unread: int, rows: int, usual_share: float) -> bool:
    share, low, _ = share_with_interval(unread, rows)
    return share >= max(_LARGE_SHARE, usual_share + _STANDS_OUT) and low > usual_share


def skew_warnings(rows: Sequence[Review], in_stars: bool, *, empty_counts: bool) -> list[str]:
    """A survey's blanks are no skew, as few people answer every question: there, `empty_counts` is false."""
    unread = {Status.FOREIGN: "not in English", **({Status.EMPTY: "empty"} if empty_counts else {})}
    counted = [review for review in rows if review.status is Status.READ or review.status in unread]
    if not (missed := [review for review in counted if review.status in unread]):
        return []

    def sentence(subject: str, own: Sequence[Review], total: int) -> str:
        causes = " or ".join(unread[status] for status, _ in Counter(r.status for r in own).most_common())
        return f"{len(own) / total:.0%} of {subject} ({len(own):,} of {total:,}) are {causes}"

    def worst(part_of: Callable[[Review], Hashable]) -> tuple[Hashable, list[Review], int] | None:
        sizes, by_part = Counter(map(part_of, counted)), defaultdict(list)
        for review in missed:
            by_part[part_of(review)].append(review)
        parts = [
            (part, own, sizes[part]) for part, own in by_part.items() if part is not None and len(own) >= _LEAST_UNREAD
        ]
        skewed = [part for part in parts if _stands_out(len(part[1]), part[2], len(missed) / len(counted))]
        return max(skewed, key=lambda part: len(part[1]) / part[2], default=None)

    everywhere, warnings = f"{len(missed) / len(counted):.0%} of all", []
    if found := worst(lambda review: review.rating):
        subject = f"the {found[0]:g}-star reviews" if in_stars else f"the reviews rated {found[0]:g}"
        warnings.append(
            f"{sentence(subject, *found[1:])}, against {everywhere}. This report hears too little from them."
        )
    if found := worst(lambda review: review.group):
        warnings.append(f"{sentence(f'the reviews of {found[0]}', *found[1:])}, against {everywhere}.")
    if not warnings and len(missed) >= _LARGE_SHARE * len(counted):
        warnings.append(f"{sentence('the reviews', missed, len(counted))}. This report speaks only for the rest.")
    return warnings
