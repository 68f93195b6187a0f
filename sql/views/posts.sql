-- One row a post: the dumps' rows without the copies that lost to another.
select kind, post_id, user_id, subreddit, created_at, text
from staging.dump_rows
anti join staging.duplicates using (dump, row)
