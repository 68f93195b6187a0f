"""What training and applying user models leaves behind."""

from dataclasses import replace

from mindsift.data_contracts.contract import FLAG, INTEGER, NUMBER, TEXT, Column, Contract
from mindsift.data_contracts.corpus import LABEL, SPLIT
from mindsift.data_contracts.posts import CREATED_AT, KIND, POST_ID, USER_ID
from mindsift.data_contracts.results import RUN

CORPUS = Column("corpus", TEXT, "The corpus that was scored")
SCORE = Column("score", NUMBER, "Higher is more like a diagnosed user", minimum=0, maximum=1)
TRIAL = Column("trial", INTEGER, "The point of the model's grid", minimum=1)
CHOSEN = Column("chosen", FLAG, "Whether this trial had the best validation AP, and so is the run's model")
VALIDATION_AP = Column("validation_ap", NUMBER, "Average precision on validation", minimum=0)

USER_MODELS = Contract(
    "user_models",
    "One row a trained user model.",
    (
        RUN,
        replace(CORPUS, meaning="The corpus that it was trained on"),
        Column("model", TEXT, "The model's name"),
        Column("threshold", NUMBER, "The score with the best F1 on validation", minimum=0, maximum=1),
        Column("options", TEXT, "The caps, seeds and epochs, as JSON"),
        Column("hyperparameters", TEXT, "Those of the chosen trial, as JSON"),
        Column("resources", TEXT, "The lexicons and encoder used, as JSON"),
    ),
    key=("run",),
)

TRIALS = Contract(
    "trials",
    "Each point of a user model's grid search.",
    (RUN, TRIAL, CHOSEN, Column("hyperparameters", TEXT, "As JSON"), VALIDATION_AP),
    key=("run", "trial"),
)

LOSSES = Contract(
    "losses",
    "Each epoch of each trial of a neural user model. Both classes weigh the same in a loss.",
    (
        RUN,
        TRIAL,
        CHOSEN,
        Column("epoch", INTEGER, "The epoch", minimum=1),
        Column("train_loss", NUMBER, "Mean cross-entropy of its batches", minimum=0),
        Column("validation_loss", NUMBER, "Cross-entropy on validation after it", minimum=0),
        VALIDATION_AP,
    ),
    key=("run", "trial", "epoch"),
)

USER_SCORES = Contract(
    "user_scores",
    "A user model's score for each user.",
    (
        RUN,
        CORPUS,
        USER_ID,
        SPLIT,
        SCORE,
        Column("predicted", FLAG, "Whether the score reaches the threshold tuned on validation"),
        LABEL,
        Column("seen", FLAG, "Whether the model was trained or tuned on the user, who is then in no test"),
    ),
    key=("run", "corpus", "user_id"),
)

EVIDENCE = Contract(
    "user_evidence",
    "The posts behind a user's score, from the models that show them. Join to the corpus's posts for text.",
    (
        RUN,
        CORPUS,
        USER_ID,
        Column("rank", INTEGER, "The post's place among the user's, most telling first", minimum=0),
        KIND,
        POST_ID,
        Column("weight", NUMBER, "How telling the model found it"),
    ),
    key=("run", "corpus", "user_id", "rank"),
)

CHUNK_DECISIONS = Contract(
    "chunk_decisions",
    "Early detection on an eRisk corpus: each test user after each chunk. An alarm is final.",
    (
        RUN,
        CORPUS,
        USER_ID,
        Column("chunk", INTEGER, "The last chunk read", minimum=1),
        Column("writings", INTEGER, "The user's writings up to there", minimum=0),
        SCORE,
        Column("decision", TEXT, "The decision by then", values=("wait", "diagnosed", "control")),
    ),
    key=("run", "corpus", "user_id", "chunk"),
)

MCNEMAR = Contract(
    "mcnemar",
    "McNemar's exact test between each pair of runs, on the test users that neither has seen.",
    (
        CORPUS,
        RUN,
        Column("other_run", TEXT, "The run that it is compared with, later in the alphabet"),
        Column("decision", TEXT, "The threshold: 0.5, or each run's tuned one", values=("argmax", "tuned")),
        Column("users", INTEGER, "Users compared", minimum=0),
        Column("only_run", INTEGER, "Users that only `run` got right", minimum=0),
        Column("only_other", INTEGER, "Users that only `other_run` got right", minimum=0),
        Column("p_value", NUMBER, "Two-sided, not corrected for the number of pairs", minimum=0, maximum=1),
    ),
    key=("corpus", "run", "other_run", "decision"),
)

SEEN_USERS = Contract(
    "seen_users", "The users that a model was trained or tuned on.", (USER_ID,), place="internal"
)

SEEN_POSTS = Contract(
    "seen_posts",
    "A sample of those users' posts, by which to know them under another id.",
    (USER_ID, CREATED_AT, Column("digest", INTEGER, "A checksum of the post's text")),
    place="internal",
)
