-- One row a class.
select label, sum(posts)::bigint as posts, sum(term_posts)::bigint as term_posts, sum(term_posts) / sum(posts) as rate
from user_facts
where posts > 0
group by label
order by label desc
