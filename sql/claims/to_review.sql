-- One row a candidate claim, the accepted first. Its text is blank if its dump has since been dropped.
select kind, post_id, accepted, reason, coalesce(posts.text, '') as text
from claims
left join main.posts using (kind, post_id)
where accepted or not $accepted_only
order by accepted desc, claims.created_at, kind, post_id
