"""What a set of judgments holds, as in Table 1 and Figure 1 of RELAI's paper."""

from collections.abc import Sequence
from pathlib import Path

from mindsift.tasks.ranking.judgments import read_judgments
from mindsift.tasks.summary import Summary


def describe_judgments(paths: Sequence[Path]) -> list[Summary]:
    totals, details = [], []
    for path in paths:
        judgments = read_judgments(path).assign(relevant=lambda pairs: pairs["relevant"] > 0)
        by_item = judgments.groupby("item", sort=False)["relevant"].agg(
            judged="size", relevant="sum", share="mean"
        )
        by_sentence = judgments.groupby("doc_id")["relevant"].sum().rename("items")
        spread = by_sentence.value_counts().sort_index().rename("sentences")
        totals.append(
            {
                "file": path.name,
                "sentences": len(by_sentence),
                "relevant sentences": int((by_sentence > 0).sum()),
                "pairs": len(judgments),
                "relevant pairs": int(judgments["relevant"].sum()),
                "share": float(judgments["relevant"].mean()),
            }
        )
        details += [
            Summary(f"{path.name}: pairs by item", by_item.reset_index().to_dict("records")),
            Summary(
                f"{path.name}: sentences by how many items they are relevant to",
                spread.reset_index().to_dict("records"),
            ),
        ]
    return [*details, Summary("Judgments", totals)]
