-- One row a split and class.
select split, label, count(*) as users, sum(posts)::bigint as posts, coalesce(sum(tokens), 0)::bigint as tokens
from user_facts
group by split, label
order by list_position(['train', 'validation', 'test'], split), label desc
