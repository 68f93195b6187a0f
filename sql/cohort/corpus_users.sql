-- One row a member of the cohort, with the number of posts that were copied.
with counts as (
    select user_id, count(*) as n_posts from posts group by user_id
)

select user_id, label, split, counts.n_posts, diagnosed_at, matched_to, distance, ordinal
from members
join counts using (user_id)
order by ordinal
