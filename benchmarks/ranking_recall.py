"""How much of an exact ranking another one found: `python -m benchmarks.ranking_recall RUN EXACT_RUN`."""

import sys
from pathlib import Path

from mindsift.tasks.ranking.run_files import read_run


def recall(ranking, exact, top):
    found, wanted = (
        {item: set(rows.nlargest(top, "score")["doc_id"]) for item, rows in each.groupby("item")}
        for each in (ranking, exact)
    )
    shares = [len(found[item] & best) / len(best) for item, best in wanted.items()]
    return f"recall of the top {top:,}: mean {sum(shares) / len(shares):.2%}, worst item {min(shares):.1%}"


if __name__ == "__main__":
    print(recall(*(read_run(Path(path)) for path in sys.argv[1:3]), 1000))
