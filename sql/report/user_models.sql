-- One row a user model and test set: each metric with its 95% interval.
with cells as (
    select run, scope, metric, {'value': value, 'low': low, 'high': high} as cell
    from metrics
    semi join user_models using (run)
    where scope = 'test' or scope like '%/test'
)

select
    run,
    scope as measured_on,
    (any_value(cell) filter (metric = 'users')).value::bigint as users,
    any_value(cell) filter (metric = 'precision_tuned') as "precision",
    any_value(cell) filter (metric = 'recall_tuned') as recall,
    any_value(cell) filter (metric = 'f1_tuned') as "F1",
    any_value(cell) filter (metric = 'f1') as "F1 at argmax",
    any_value(cell) filter (metric = 'auc') as "AUC",
    any_value(cell) filter (metric = 'ap') as "AP"
from cells
group by run, scope
order by scope desc, max(cell.value) filter (metric = 'ap') desc, run
