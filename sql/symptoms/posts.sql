-- One row a post and item that it may be about, and one for the post under `all`.
with by_item as (
    select
        user_id, kind, post_id, item,
        max(presence) >= $threshold as is_present,
        sum(presence * strength - (relevance - presence)) as evidence,
        sum(relevance) as mentions
    from opinions
    group by user_id, kind, post_id, item
)

from by_item
union all
select user_id, kind, post_id, 'all', bool_or(is_present), sum(evidence), sum(mentions)
from by_item
group by user_id, kind, post_id
