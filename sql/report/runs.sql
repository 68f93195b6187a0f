-- One row a run, oldest first.
select
    run,
    flow,
    date_trunc('second', started_at) as started_at,
    round(seconds, 1) as seconds,
    shards_computed,
    shards_reused
from runs
order by runs.started_at
