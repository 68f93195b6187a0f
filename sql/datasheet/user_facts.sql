-- One row a user: what the datasheet's other queries need of their posts.
select label, split, coalesce(posts, 0) as posts, tokens, term_posts::bigint as term_posts, first_post, last_post
from users
left join user_totals using (user_id)
