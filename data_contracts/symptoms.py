"""Symptoms in people's own words, and how groups differ in them."""

from dataclasses import replace

from mindsift.data_contracts.contract import FLAG, INTEGER, NUMBER, TEXT, Column, Contract
from mindsift.data_contracts.corpus import LABEL
from mindsift.data_contracts.posts import KIND, POST_ID, USER_ID
from mindsift.data_contracts.ranking import DOC_ID, PLACE, SENTENCE
from mindsift.data_contracts.results import RUN

EVERY_ITEM = "all"
ITEM = Column("item", TEXT, "The questionnaire's item, or `all` for any of them")


def _share(name: str, meaning: str, optional: bool = False) -> Column:
    return Column(name, NUMBER, meaning, optional, minimum=0, maximum=1)


def _count(name: str, meaning: str) -> Column:
    return Column(name, INTEGER, meaning, minimum=0)


_INTERVAL = (_share("low", "The lower end of its 95% interval"), _share("high", "The upper end"))

OPINIONS = Contract(
    "opinions",
    "The sentences that may be relevant to an item.",
    (
        DOC_ID,
        SENTENCE,
        USER_ID,
        KIND,
        POST_ID,
        PLACE,
        ITEM,
        _share("relevance", "Its probability"),
        _share("presence", "Likewise"),
        Column("strength", NUMBER, "1 is a symptom that is plainly there", minimum=0),
    ),
    place="internal",
    large=True,
)

READING_COUNTS = Contract(
    "reading_counts",
    "What was read of each user in one slice.",
    (
        USER_ID,
        _count("words", "Their own words"),
        _count("sentences", "Their own sentences"),
        _count("skipped", "Those that the gate skipped"),
        _count("audited", "Those of the skipped that were read all the same"),
        _count("missed", "Those of the audited that had a symptom"),
    ),
    place="internal",
    large=True,
)

SYMPTOM_ITEMS = Contract(
    "symptom_items",
    "One row a measurement and item.",
    (
        RUN,
        ITEM,
        Column("title", TEXT, "The item's title"),
        Column("position", INTEGER, "Its place in the questionnaire", minimum=0),
        Column("corpus", TEXT, "The corpus that was measured"),
        Column("ranker", TEXT, "The ranker that read it"),
        Column(
            "by_design", FLAG, "Whether its evidence overlaps the terms by which the groups were selected"
        ),
    ),
    key=("run", "item"),
)

SYMPTOM_SENTENCES = Contract(
    "symptom_sentences",
    "One row for each symptom found present in a sentence.",
    (
        RUN,
        USER_ID,
        KIND,
        POST_ID,
        replace(SENTENCE, name="sentence"),
        replace(ITEM, meaning="The questionnaire's item"),
        _share("probability", "That the writer has or had the symptom; at least 0.5"),
        PLACE,
    ),
    key=("run", "kind", "post_id", "position", "item"),
    large=True,
)

SYMPTOM_RATES = Contract(
    "symptom_rates",
    "One row a user and item.",
    (
        RUN,
        USER_ID,
        ITEM,
        _count("posts", "The user's posts"),
        _count("posts_with", "Those in which the symptom is present"),
        _count("words", "The user's own words, without quotations"),
        Column(
            "score",
            NUMBER,
            "How much they have it: above 0 as they affirm it, the more so the more strongly; below "
            "as they deny it",
        ),
    ),
    key=("run", "user_id", "item"),
    large=True,
)

SYMPTOM_AUDITS = Contract(
    "symptom_audits",
    "What the gate cost each user: sum it over any group.",
    (RUN, *READING_COUNTS.columns, _count("found", "Their sentences in which a symptom was found")),
    key=("run", "user_id"),
    large=True,
)

SYMPTOM_COURSE = Contract(
    "symptom_course",
    "Monthly rates around the diagnosis, with each control on their diagnosed user's clock.",
    (
        RUN,
        LABEL,
        ITEM,
        Column("month", INTEGER, "Whole months of 30.44 days from the diagnosis; -1 is the last before it"),
        Column("users", INTEGER, "Users who posted in that month", minimum=1),
        _share("rate", "The share of a user's posts with the symptom, on average"),
        *_INTERVAL,
    ),
    key=("run", "label", "item", "month"),
)

GROUP_EFFECTS = Contract(
    "group_effects",
    "How much more often a group describes each symptom, for the same amount of writing.",
    (
        RUN,
        Column("variable", TEXT, "The column of `users` that was compared by"),
        Column("level", TEXT, "The group; `per SD` for a number"),
        ITEM,
        Column("effect", NUMBER, "The rate ratio; null if people or events are too few", True, minimum=0),
        Column("low", NUMBER, "The lower end of its 95% interval", True, minimum=0),
        Column("high", NUMBER, "The upper end, which may be infinite", True, minimum=0),
        _share("p", "Two-sided", optional=True),
        _share("q", "The false-discovery rate among this variable's rows", optional=True),
        Column("reference", TEXT, "The group that it is compared with", optional=True),
        Column("adjusted_for", TEXT, "The covariates", optional=True),
        _count("users", "The people compared"),
        _count("users_with", "Those who describe the symptom"),
        Column("note", TEXT, "`at least` or `at most` if the effect is a bound, or why there is none", True),
    ),
    key=("run", "variable", "level", "item"),
)

SYMPTOM_CHECKS = Contract(
    "symptom_checks",
    "How many of the sentences found were right, by people's verdicts on a sample.",
    (
        RUN,
        ITEM,
        replace(LABEL, meaning="The writers' class; null for everyone together"),
        Column("judged", INTEGER, "Sentences with a verdict", minimum=1),
        _share("precision", "The share that were right; for `all`, weighted by how many each item found"),
        *_INTERVAL,
    ),
    key=("run", "item", "label"),
)
