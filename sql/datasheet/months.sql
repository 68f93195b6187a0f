-- One row a month, empty ones included.
with counts as (
    select
        date_trunc('month', created_at)::timestamp as month,
        count(*) filter (kind = 'comment') as comments,
        count(*) filter (kind = 'submission') as submissions
    from posts
    where created_at is not null
    group by all
),

calendar as (
    select unnest(generate_series(min(month), max(month), interval 1 month)) as month from counts
)

select month, coalesce(comments, 0) as comments, coalesce(submissions, 0) as submissions, comments is null as empty
from calendar
left join counts using (month)
order by month
