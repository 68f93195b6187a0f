-- One row a user: what the datasheet's other queries need from the one pass over the text.
with facts as (
    select
        user_id,
        count(*) as posts,
        count(*) filter (regexp_matches(text, $terms)) as term_posts,
        min(created_at) as first_post,
        max(created_at) as last_post
    from posts
    group by user_id
)

select label, split, coalesce(posts, 0) as posts, tokens, term_posts, first_post, last_post
from users
left join facts using (user_id)
left join (select user_id, sum(words) as tokens from word_counts group by all) using (user_id)
