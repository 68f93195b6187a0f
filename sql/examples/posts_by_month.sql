-- One row a month of the ingested dumps: a missing dump shows as a gap or a zero.
select
    strftime(created_at, '%Y-%m') as month,
    count(*) filter (kind = 'comment') as comments,
    count(*) filter (kind = 'submission') as submissions,
    approx_count_distinct(user_id) as approximate_users
from posts
group by month
order by month
