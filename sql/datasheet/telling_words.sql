-- One row a word: the 50 whose presence in a post most points to each class.
with strides as (
    select label = getvariable('positive') as is_positive, ceil(sum(posts) / 100000)::ubigint as stride
    from user_facts
    where label is not null
    group by all
),

others as (
    select if(count(distinct label) = 1, min(label), 'not ' || getvariable('positive')) as other
    from users
    where label <> getvariable('positive')
),

-- Chosen by post, so that the sample does not depend on the pseudonym key.
sampled as materialized (
    select is_positive, ordinal, list_distinct(regexp_extract_all(lower(text), '[a-z][a-z0-9''’]*')) as words
    from posts
    join users using (user_id)
    join strides on is_positive = (label = getvariable('positive'))
    where hash(kind, post_id) % stride = 0
),

sizes as (
    select count(*) filter (is_positive) as diagnosed, count(*) filter (not is_positive) as control
    from sampled
),

counts as (
    select word, count(*) filter (is_positive) as in_diagnosed, count(*) filter (not is_positive) as in_control
    from (select is_positive, ordinal, unnest(words) as word from sampled)
    group by word
    having count(distinct ordinal) >= 3
),

scored as (
    select
        word,
        in_diagnosed / diagnosed as diagnosed_rate,
        in_control / control as control_rate,
        ln((in_diagnosed + 0.5) / (diagnosed - in_diagnosed + 0.5) / (in_control + 0.5) * (control - in_control + 0.5))
        / sqrt(
            1 / (in_diagnosed + 0.5) + 1 / (diagnosed - in_diagnosed + 0.5)
            + 1 / (in_control + 0.5) + 1 / (control - in_control + 0.5)
        ) as signed_z
    from counts, sizes
    where diagnosed > 0 and control > 0
)

select if(signed_z > 0, getvariable('positive'), other) as label, word, abs(signed_z) as z, diagnosed_rate, control_rate
from scored, others
where (signed_z > 0) = (diagnosed_rate > control_rate)
qualify row_number() over (partition by label order by z desc, word) <= 50
order by label desc, z desc, word
