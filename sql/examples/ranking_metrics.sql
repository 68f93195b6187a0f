-- One row a ranking and item, with the mean over the items first.
with titles as (
    select distinct run, item as scope, title from rankings
)

select
    run,
    scope as item,
    any_value(title) as title,
    any_value(value) filter (metric = 'ap') as ap,
    any_value(value) filter (metric = 'r_prec') as r_prec,
    any_value(value) filter (metric = 'p_at_10') as p_at_10,
    any_value(value) filter (metric = 'ndcg') as ndcg
from metrics
semi join ranking_runs using (run)
left join titles using (run, scope)
where scope = 'all' or title is not null
group by run, scope
order by run, scope <> 'all', try_cast(scope as integer), scope
