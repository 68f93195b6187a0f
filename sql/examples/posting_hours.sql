-- One row an hour of the day, in UTC: its share of each class's posts.
select
    hour(created_at) as hour,
    count(*) filter (label = 'diagnosed') / sum(count(*) filter (label = 'diagnosed')) over () as diagnosed,
    count(*) filter (label = 'control') / sum(count(*) filter (label = 'control')) over () as control
from rsdd.posts
join rsdd.users using (user_id)
group by hour
order by hour
