-- One row a ranking, item and distinct text.
select
    run, item, title,
    row_number() over (partition by run, item order by min(rank)) as place,
    count(*) as copies,
    max(score) as score,
    arg_min(text, rank) as text
from rankings
group by run, item, title, regexp_replace(lower(rankings.text), '\s+', ' ', 'g')
order by run, try_cast(item as integer), item, place
