-- One row a reason for accepting a candidate claim or setting it aside.
select accepted, reason, count(*) as posts, count(distinct user_id) as users
from rsdd.claims
group by accepted, reason
order by accepted desc, posts desc, reason
