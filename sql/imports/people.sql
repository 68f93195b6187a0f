-- One row a person of the staged posts. One who only loses posts with a listed term is still there.
select
    user_id as person,
    count(*) filter (reason is null or reason = 'listed_term') as n_rows,
    count(*) filter (reason is null) as n_posts,
    min(label) as label,
    coalesce(min(lower(label)) <> max(lower(label)), false) as label_varies,
    min(split) as split,
    coalesce(min(lower(split)) <> max(lower(split)), false) as split_varies
from given_rows
left join dropped_rows using (dump, row)
group by user_id
