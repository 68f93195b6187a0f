-- One row a post that the detector or a person judged.
select user_id, kind, post_id, accepted, reason, created_at
from tagged_posts
where reason is not null
order by created_at, kind, post_id
