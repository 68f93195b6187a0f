-- One row a quantile.
select
    unnest([0, 0.05, 0.25, 0.5, 0.75, 0.95, 1])::double as quantile,
    unnest(quantile_cont(distance, [0, 0.05, 0.25, 0.5, 0.75, 0.95, 1])) as distance
from users
having count(distance) > 0
