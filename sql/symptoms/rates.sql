-- One row a user and item.
with totals as (
    select user_id, item, count(*) filter (is_present) as posts_with, sum(evidence) as evidence, sum(mentions) as mentions
    from post_items
    group by user_id, item
)

select
    $run as run, user_id, item,
    n_posts as posts,
    coalesce(posts_with, 0) as posts_with,
    coalesce(words, 0) as words,
    -- Each post counts as one more mention that says nothing either way.
    round(coalesce(evidence / (mentions + n_posts), 0), 6) as score
from users
cross join items
left join totals using (user_id, item)
left join (select user_id, sum(words)::bigint as words from reading_counts group by all) using (user_id)
order by ordinal, position
