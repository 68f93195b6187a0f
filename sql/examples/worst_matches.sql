-- One row a diagnosed user: the twenty whose controls are least like them.
select matched_to as user_id, count(*) as controls, avg(distance) as mean_distance, max(distance) as max_distance
from rsdd.users
where matched_to is not null
group by matched_to
order by mean_distance desc
limit 20
