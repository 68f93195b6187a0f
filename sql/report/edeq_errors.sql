-- One row an EDE-Q run: each error, with its 95% interval where it was cross-validated.
pivot (
    select run, scope, metric, {'value': value, 'low': low, 'high': high} as cell
    from metrics
    where (run, scope) in (select (run, scope) from metrics where metric = 'mzoe')
)
on metric in ('mae', 'mzoe', 'mae_macro', 'rs', 'ecs', 'scs', 'wcs', 'ged')
using any_value(cell)
group by run, scope
order by scope, mae.value
