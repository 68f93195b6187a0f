-- One row a measurement and item.
select
    run, title as symptom,
    count(*) filter (posts_with > 0) as people,
    avg((posts_with > 0)::int) as share_of_people,
    sum(posts_with)::bigint as posts
from symptom_rates
join symptom_items using (run, item)
group by run, title, position
order by run, position
