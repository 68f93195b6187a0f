-- One row a class and quantile.
select
    label,
    unnest([0, 0.25, 0.5, 0.75, 1])::double as quantile,
    unnest(quantile_cont(posts, [0, 0.25, 0.5, 0.75, 1])) as posts,
    unnest(quantile_cont(epoch(last_post - first_post) / 86400, [0, 0.25, 0.5, 0.75, 1])) as span_days,
    unnest(quantile_disc(first_post, [0, 0.25, 0.5, 0.75, 1])) as first_post,
    unnest(quantile_disc(last_post, [0, 0.25, 0.5, 0.75, 1])) as last_post
from user_facts
where posts > 0
group by label
order by label, quantile
