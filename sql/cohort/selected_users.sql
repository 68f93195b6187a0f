-- One row a diagnosed user or candidate control. Nothing is ordered by user_id, which depends on the key.
with chosen as (
    select * from activity where label is not null
),

first_posts as (
    select posts.user_id, min((posts.kind, posts.post_id)) as first_post
    from tagged_posts as posts
    join chosen on chosen.user_id = posts.user_id and chosen.first_at = posts.created_at
    where not posts.is_mental_health
    group by posts.user_id
),

ranked as (
    select *, row_number() over (order by first_at, first_post) as seniority
    from chosen
    join first_posts using (user_id)
)

select
    (row_number() over (order by diagnosis nulls last, n_posts, seniority) - 1)::integer as profile,
    user_id, label, n_posts, first_at, last_at, seniority,
    diagnosis.at as diagnosed_at,
    diagnosis.kind || ':' || diagnosis.id as diagnosis_post
from ranked
order by profile
