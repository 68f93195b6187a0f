-- One row a stage, source and reason.
select stage, source, reason, sum(n)::bigint as n
from staging.drop_counts
group by all
order by all
