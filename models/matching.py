"""Greedy, exact matching of cases to controls by the Hellinger distance between their distributions."""

from collections.abc import Callable, Iterator

import numpy as np
from scipy import sparse

TIE_DECIMALS = 9


def root_shares(
    users: np.ndarray, categories: np.ndarray, counts: np.ndarray, totals: np.ndarray
) -> sparse.csc_array:
    """Users by categories: the square root of each share, so that a dot product is 1 − Hellinger²."""
    shape = (len(totals), int(categories.max(initial=0)) + 1)
    matrix = sparse.csc_array((counts, (users, categories)), shape=shape)
    shares = totals.astype(np.float64)[matrix.indices]
    np.divide(matrix.data, shares, out=shares)
    matrix.data = np.sqrt(shares, out=shares)
    return matrix


def match_controls(
    roots: sparse.csc_array,
    totals: np.ndarray,
    seniority: np.ndarray,
    n_cases: int,
    controls: int,
    eligible: Callable[[int, slice], np.ndarray | bool] = lambda case, window: True,
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Yield the rows and distances of each case's controls, nearest first.

    The first `n_cases` rows are the cases, in the order that they choose. The candidates follow, sorted by
    total. A control is unused, `eligible`, and has a total within 10% of its case's; ties go by `seniority`.
    """
    cases = roots[:n_cases].tocsr()
    unused = np.ones(len(totals), bool)
    overlap = np.zeros(len(totals))
    for case in range(n_cases):
        slack = totals[case] // 10
        bounds = n_cases + totals[n_cases:].searchsorted([totals[case] - slack, totals[case] + slack + 1])
        window = slice(*bounds)
        overlap[window] = 0
        # An inverted index: only the window's candidates in the case's own categories are touched.
        bounds = bounds.astype(roots.indices.dtype)
        own = slice(cases.indptr[case], cases.indptr[case + 1])
        for category, root in zip(cases.indices[own].tolist(), cases.data[own].tolist(), strict=True):
            start, end = roots.indptr[category : category + 2]
            first, last = start + roots.indices[start:end].searchsorted(bounds)
            np.add.at(overlap, roots.indices[first:last], root * roots.data[first:last])
        rows = window.start + np.flatnonzero(unused[window] & eligible(case, window))
        squared = np.round(np.maximum(1 - overlap[rows], 0), TIE_DECIMALS)
        if len(rows) > controls:
            close = squared <= np.partition(squared, controls)[controls]
            rows, squared = rows[close], squared[close]
        nearest = np.lexsort((seniority[rows], squared))[:controls]
        unused[rows[nearest]] = False
        yield rows[nearest], np.sqrt(squared[nearest])
