"""Tables that every flow writes to."""

from mindsift.data_contracts.contract import FLAG, INTEGER, NUMBER, TEXT, TIME, Column, Contract

RUN = Column("run", TEXT, "The name of the run that made this row")

_DROP_COLUMNS = (
    Column("stage", TEXT, "The stage that dropped the rows"),
    Column("source", TEXT, "The file or corpus that they came from"),
    Column("reason", TEXT, "Why they were dropped"),
    Column("n", INTEGER, "How many", minimum=1),
)
DROP_COUNTS = Contract("drop_counts", "Each shard's dropped rows.", _DROP_COLUMNS, place="staging")
DROPS = Contract(
    "drops",
    "Every dropped row, counted under a reason: rows in = rows out + drops.",
    _DROP_COLUMNS,
    key=("stage", "source", "reason"),
    derived=True,
)

METRICS = Contract(
    "metrics",
    "One measured value a row.",
    (
        RUN,
        Column("scope", TEXT, "What was measured: a split, an item or `all`"),
        Column("metric", TEXT, "The metric's name"),
        Column("value", NUMBER, "Its value"),
        Column("low", NUMBER, "The lower end of its 95% interval, where it has one", optional=True),
        Column("high", NUMBER, "The upper end of that interval", optional=True),
    ),
    key=("run", "scope", "metric"),
)

RUNS = Contract(
    "runs",
    "The latest finished run of each flow under each name.",
    (
        RUN,
        Column("flow", TEXT, "The flow, which is also the command"),
        Column("started_at", TIME, "When it began, in UTC"),
        Column("seconds", NUMBER, "How long it took", minimum=0),
        Column("parameters", TEXT, "Its parameters, as JSON"),
        Column("inputs", TEXT, "The fingerprint of each input file, as JSON"),
        Column("versions", TEXT, "The versions of mindsift, Python and the main libraries, as JSON"),
        Column("shards_computed", INTEGER, "Shards that it had to compute", minimum=0),
        Column("shards_reused", INTEGER, "Shards that it found finished", minimum=0),
        Column("synthetic", FLAG, "Whether it ran on the demo's generated data"),
    ),
    key=("run", "flow"),
)

CONTRACT_CHECKS = Contract(
    "contract_checks",
    "The contract checks behind the published files. A file that fails one is never published.",
    (
        Column("contract", TEXT, "The table"),
        Column("files", INTEGER, "Parquet files checked", minimum=0),
        Column("rows", INTEGER, "Rows in them", minimum=0),
        Column("expectations", INTEGER, "Expectations met, over all those files", minimum=0),
    ),
    key=("contract",),
)
