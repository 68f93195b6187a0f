-- One row a post that a member of the cohort keeps, in the corpus's order.
select user_id, kind, post_id, subreddit, created_at, text
from tagged_posts
join members using (user_id)
where not is_mental_health and (cut_at is null or created_at < cut_at)
order by ordinal, created_at, kind, post_id
