-- One row a selected user and subreddit, after mental-health posts are removed.
with counts as materialized (
    select profile, coalesce(subreddit, '') as subreddit, count(*)::integer as n
    from tagged_posts
    join selected_users using (user_id)
    where not is_mental_health
    group by all
),

-- A subreddit where no diagnosed user posts adds nothing to any overlap.
numbered as (
    select subreddit, (row_number() over (order by subreddit) - 1)::integer as number
    from counts
    join selected_users using (profile)
    where label = 'diagnosed'
    group by subreddit
)

select profile, number as subreddit, n
from counts
join numbered using (subreddit)
