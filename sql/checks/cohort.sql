-- One row a rule that a built corpus breaks.
select 'no user is in two splits or matched twice' as rule
where exists (select 1 from users group by user_id having count(*) > 1)
union all
select 'a control shares the split of the diagnosed user they are matched to'
where exists (
    select 1
    from users as controls
    left join users as diagnosed on diagnosed.user_id = controls.matched_to and diagnosed.label = 'diagnosed'
    where controls.label = 'control' and controls.split is distinct from diagnosed.split
)
union all
select 'no post is there twice'
where exists (select 1 from posts group by kind, post_id having count(*) > 1)
union all
select 'no post has a listed term'
where exists (select 1 from posts where regexp_matches(text, $terms))
union all
select 'no post is in a listed subreddit'
where exists (select 1 from posts where subreddit in (select unnest($subreddits::varchar[])))
