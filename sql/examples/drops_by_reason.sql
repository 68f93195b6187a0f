-- One row a stage and reason: how many rows were dropped, from how many sources.
select stage, reason, sum(n)::bigint as dropped, count(*) as sources
from drops
group by stage, reason
order by dropped desc, stage, reason
