-- One row a user. Their earliest accepted claim, if they have one, is their diagnosis post.
with diagnoses as (
    select user_id, min({'at': created_at, 'kind': kind, 'id': post_id}) filter (accepted) as diagnosis
    from claims
    group by user_id
),

counts as (
    select
        user_id,
        count(*) as all_posts,
        count(*) filter (not is_mental_health) as n_posts,
        count(*) filter (not in_listed_subreddit and created_at < diagnosis.at) as posts_before,
        min(created_at) filter (not is_mental_health) as first_at,
        max(created_at) filter (not is_mental_health) as last_at
    from tagged_posts
    left join diagnoses using (user_id)
    group by user_id
)

select
    counts.*,
    diagnosis,
    diagnoses.user_id is not null as has_candidate_claim,
    case
        when diagnosis is not null and posts_before >= $min_posts and n_posts >= $min_posts then 'diagnosed'
        when n_posts = all_posts and n_posts >= $min_posts then 'control'
    end as label
from counts
left join diagnoses using (user_id)
