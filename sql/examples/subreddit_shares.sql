-- One row a subreddit: the twenty whose share of posts differs most between the classes.
with shares as (
    select subreddit, label, count(*) / sum(count(*)) over (partition by label) as share
    from rsdd.posts
    join rsdd.users using (user_id)
    group by subreddit, label
)

select
    subreddit,
    coalesce(sum(share) filter (label = 'diagnosed'), 0) as diagnosed,
    coalesce(sum(share) filter (label = 'control'), 0) as control
from shares
group by subreddit
order by abs(diagnosed - control) desc, subreddit
limit 20
