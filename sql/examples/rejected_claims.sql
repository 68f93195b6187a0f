-- One row a candidate claim that was set aside, with its text: the latest hundred.
select claims.reason, posts.text
from rsdd.claims
join posts using (kind, post_id)
where not claims.accepted
order by posts.created_at desc
limit 100
