"""Predicted answers to the EDE-Q, and the sentences behind them."""

from mindsift.data_contracts.contract import INTEGER, NUMBER, TEXT, Column, Contract
from mindsift.data_contracts.results import RUN

_SUBJECT = Column("subject", TEXT, "The subject's ID in the eRisk files")
_ITEM = Column("item", INTEGER, "The EDE-Q item: 1 to 12 or 19 to 28", minimum=1, maximum=28)
_TEXT = Column("text", TEXT, "The sentence, with user names masked")

ANSWERS = Contract(
    "answers",
    "One predicted EDE-Q answer a row.",
    (RUN, _SUBJECT, _ITEM, Column("answer", INTEGER, "From 0, the mildest, to 6", minimum=0, maximum=6)),
    key=("run", "subject", "item"),
)

ANSWER_EVIDENCE = Contract(
    "answer_evidence",
    "The sentences behind each answer of the `evidence` recipe.",
    (
        RUN,
        _SUBJECT,
        _ITEM,
        Column("rank", INTEGER, "1 for the subject's best sentence for this item", minimum=1),
        Column("score", NUMBER, "The symptom ranker's score"),
        Column(
            "strength", NUMBER, "How much it counted for this item; 0 is not at all", minimum=0, maximum=1
        ),
        _TEXT,
    ),
    key=("run", "subject", "item", "rank"),
)

SUBJECT_SENTENCES = Contract(
    "subject_sentences",
    "The subjects' writings, a sentence a row, in order.",
    (_SUBJECT, Column("writing", INTEGER, "The writing's place in its subject's history", minimum=0), _TEXT),
    place="internal",
)
