-- One row a post in the period. A person's verdict on a claim overrides the detector's.
select
    posts.kind, posts.post_id, posts.user_id, posts.subreddit, posts.created_at, posts.text,
    listed.subreddit is not null as in_listed_subreddit,
    coalesce(verdicts.accepted, tags.accepted) as accepted,
    if(verdicts.accepted is null, tags.reason, 'review') as reason,
    in_listed_subreddit or tags.row is not null or verdicts.accepted is true as is_mental_health
from dump_rows as posts
anti join duplicates using (dump, row)
left join tags using (dump, row)
left join listed on listed.subreddit = posts.subreddit
left join verdicts on verdicts.kind = posts.kind and verdicts.post_id = posts.post_id
where posts.created_at >= getvariable('period_start') and posts.created_at < getvariable('period_end')
