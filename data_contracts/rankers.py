"""Tables about training symptom rankers."""

import pyarrow as pa

from mindsift.data_contracts.contract import FLAG, INTEGER, NUMBER, TEXT, Column, Contract
from mindsift.data_contracts.results import RUN

TRAINING_SENTENCES = Contract(
    "training_sentences",
    "The judged sentences and a sample of the others: one row a distinct text.",
    (
        Column("text", TEXT, "The sentence"),
        Column("labels", pa.list_(pa.int8()), "For each item: 1 relevant, 0 not relevant, -1 unjudged"),
    ),
    place="internal",
)

RANKER_JUDGMENTS = Contract(
    "ranker_judgments",
    "What each ranker was trained on: one row a ranker and item, counting distinct texts.",
    (
        RUN,
        Column("item", TEXT, "The questionnaire's item"),
        Column("title", TEXT, "Its title"),
        Column("judged", INTEGER, "Sentences judged for it", minimum=0),
        Column("relevant", INTEGER, "Those judged relevant", minimum=0),
    ),
    key=("run", "item"),
)

RANKER_GRID = Contract(
    "ranker_grid",
    "Each candidate that train-ranker measured on its validation sentences.",
    (
        RUN,
        Column("cell", INTEGER, "The candidate's position in the grid", minimum=1),
        Column("recipe", TEXT, "How it was trained", values=("tuned", "relai", "tfidf")),
        Column("encoder", TEXT, "The sentence encoder; none for tfidf", optional=True),
        Column("hidden_layers", INTEGER, "The depth of a relai network", optional=True, minimum=1),
        Column(
            "negative_share",
            NUMBER,
            "The limit on the share of training sentences relevant to no item; 1 keeps them all",
            minimum=0,
            maximum=1,
        ),
        Column("sentences", INTEGER, "Sentences that it was trained on", minimum=1),
        Column("epochs", INTEGER, "Passes over them; none for tfidf", optional=True, minimum=1),
        Column("ap", NUMBER, "Mean average precision", minimum=0, maximum=1),
        Column("r_prec", NUMBER, "Mean R-precision", minimum=0, maximum=1),
        Column("p_at_10", NUMBER, "Mean precision at 10", minimum=0, maximum=1),
        Column("ndcg", NUMBER, "Mean NDCG at 1,000", minimum=0),
        Column("mean_z", NUMBER, "The mean of those four metrics' z-scores among the run's candidates"),
        Column("chosen", FLAG, "Whether it had the highest mean_z, and so became the ranker"),
    ),
    key=("run", "cell"),
)
