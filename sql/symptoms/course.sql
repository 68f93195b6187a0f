-- One row a class, item and month from the diagnosis. Each user who posted in the month counts once.
with dated as (
    select
        users.label, posts.user_id, kind, post_id,
        floor(epoch(created_at - coalesce(users.diagnosed_at, cases.diagnosed_at)) / (30.44 * 86400))::bigint as month
    from posts
    join users using (user_id)
    left join users as cases on cases.user_id = users.matched_to
    where month is not null
),

user_months as (
    select label, user_id, month, count(*) as posts from dated group by all
),

months as (
    select label, month, count(*) as users, sum(posts) as posts from user_months group by all
),

shares as (
    select label, month, item, count(*) / any_value(posts) as share
    from dated
    join post_items using (user_id, kind, post_id)
    join user_months using (label, user_id, month)
    where is_present
    group by label, user_id, month, item
),

moments as (
    select label, month, item, sum(share) as total, sum(share ^ 2) as squares from shares group by all
),

-- Wilson's interval, on as many independent posts as the spread between the users is worth.
sized as (
    select
        label, item, position, month, users,
        least(coalesce(total, 0) / users, 1) as rate,
        greatest(coalesce(squares, 0) - users * rate ^ 2, 0) / greatest(users - 1, 1) / users as variance,
        if(variance > 1e-12, least(rate * (1 - rate) / variance, posts), users) as n
    from months
    cross join items
    left join moments using (label, month, item)
)

select
    $run as run, label, item, month, users, rate,
    least(greatest((rate + 1.92 / n - 1.96 * sqrt(rate * (1 - rate) / n + 0.96 / n ^ 2)) / (1 + 3.84 / n), 0), rate) as low,
    least((rate + 1.92 / n + 1.96 * sqrt(rate * (1 - rate) / n + 0.96 / n ^ 2)) / (1 + 3.84 / n), 1) as high
from sized
order by label, position, month
