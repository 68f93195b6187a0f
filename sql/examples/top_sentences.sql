-- One row a ranking, item and rank: the five best sentences for each item.
select run, title, rank, score, text
from rankings
where rank <= 5
order by run, try_cast(item as integer), item, rank
