-- One row a step of selection: the users left, and their posts.
select 1 as position, 'posted in the period' as step, count(*) as users, coalesce(sum(all_posts), 0)::bigint as posts
from activity
union all
select 2, 'mention a diagnosis', count(*), coalesce(sum(all_posts), 0)::bigint
from activity where has_candidate_claim
union all
select 3, 'have an accepted claim', count(*), coalesce(sum(all_posts), 0)::bigint
from activity where diagnosis is not null
union all
select 4, 'have enough posts before it', count(*), coalesce(sum(all_posts), 0)::bigint
from activity where posts_before >= $min_posts
union all
select 5, 'have enough posts after removal', count(*), coalesce(sum(n_posts), 0)::bigint
from activity where label = 'diagnosed'
union all
select 7, 'have no mental-health post', count(*), coalesce(sum(n_posts), 0)::bigint
from activity where n_posts = all_posts
union all
select 8, 'candidate controls', count(*), coalesce(sum(n_posts), 0)::bigint
from activity where label = 'control'
order by position
