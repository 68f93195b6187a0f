-- One row a post: the dumps' rows without the copies that lost to another.
select kind, coalesce(own_ids.post_id, dump_rows.post_id) as post_id, user_id, subreddit, created_at, text
from staging.dump_rows
anti join staging.duplicates using (dump, row)
left join staging.own_ids using (dump, row)
