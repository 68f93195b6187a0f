"""Sentence pools and their rankings."""

from dataclasses import replace

import pyarrow as pa

from mindsift.data_contracts.contract import FLAG, INTEGER, NUMBER, TEXT, Column, Contract
from mindsift.data_contracts.posts import KIND, POST_ID
from mindsift.data_contracts.results import RUN

DOC_ID = Column("doc_id", TEXT, "The sentence's id in the pool")
SENTENCE = Column("text", TEXT, "The sentence, with u/name mentions masked")
WRITER = Column("user_id", TEXT, "Who wrote it, if the pool is a corpus", optional=True)
PLACE = Column("position", INTEGER, "Its place among its post's sentences, from 0", minimum=0)

SENTENCES = Contract(
    "sentences", "A pool. A doc_id may repeat.", (DOC_ID, SENTENCE, WRITER), place="internal"
)

EMBEDDED_USERS = Contract(
    "embedded_users", "Whose sentences a shard's embeddings are of.", (WRITER,), place="internal"
)

SCORED_SENTENCES = Contract(
    "scored_sentences",
    "Sentences that may reach a ranking.",
    (DOC_ID, SENTENCE, WRITER, Column("scores", pa.list_(pa.float32()), "One score an item", minimum=1)),
    place="internal",
)

RANKINGS = Contract(
    "rankings",
    "The best sentences of a pool for each item of a questionnaire.",
    (
        RUN,
        Column("item", TEXT, "The item's id in the questionnaire"),
        Column(
            "rank", INTEGER, "1 is best; equal scores go by descending doc_id, as in trec_eval", minimum=1
        ),
        DOC_ID,
        Column("score", NUMBER, "The ranker's score: a cosine or a logit"),
        SENTENCE,
        Column("title", TEXT, "The item's title"),
        WRITER,
        *(replace(column, optional=True) for column in (KIND, POST_ID, PLACE)),
    ),
    key=("run", "item", "doc_id"),
)

TOP_SENTENCES = Contract(
    "top_sentences",
    "The rankings for reading: copies of a sentence take one place.",
    (
        RUN,
        Column("item", TEXT, "The item's id in the questionnaire"),
        Column("title", TEXT, "Its title"),
        Column("place", INTEGER, "1 is best", minimum=1),
        Column(
            "copies", INTEGER, "How often the list has this text, whatever its case and spacing", minimum=1
        ),
        Column("score", NUMBER, "The best copy's score"),
        SENTENCE,
    ),
    key=("run", "item", "place"),
    large=True,
    derived=True,
)

RANKING_RUNS = Contract(
    "ranking_runs",
    "How each ranking was made.",
    (
        RUN,
        Column("ranker", TEXT, "The ranker's name"),
        Column("questionnaire", TEXT, "The questionnaire's name"),
        Column("sentences", INTEGER, "Sentences in the pool", minimum=1),
        Column("scored", INTEGER, "Those that the ranker scored", minimum=1),
        Column(
            "screened", FLAG, "Whether a student model chose them, so that some of the best may be missing"
        ),
    ),
    key=("run",),
)
