-- One row a user who wrote a sentence.
select
    $run as run, user_id,
    sum(columns(['words', 'sentences', 'skipped', 'audited', 'missed']))::bigint,
    coalesce(any_value(found), 0) as found
from reading_counts
left join (
    select user_id, count(distinct doc_id) as found from opinions where presence >= $threshold group by all
) using (user_id)
group by user_id
order by user_id
