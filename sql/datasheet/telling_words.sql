-- One row a word: the 50 whose presence in a post most points to each class.
with strides as (
    select label, ceil(sum(posts) / 100000)::ubigint as stride from user_facts group by label
),

-- Chosen by post, so that the sample does not depend on the pseudonym key.
sampled as materialized (
    select label, ordinal, list_distinct(regexp_extract_all(lower(text), '[a-z][a-z0-9''’]*')) as words
    from posts
    join users using (user_id)
    join strides using (label)
    where hash(kind, post_id) % stride = 0
),

sizes as (
    select count(*) filter (label = 'diagnosed') as diagnosed, count(*) filter (label = 'control') as control
    from sampled
),

counts as (
    select word, count(*) filter (label = 'diagnosed') as in_diagnosed, count(*) filter (label = 'control') as in_control
    from (select label, ordinal, unnest(words) as word from sampled)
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

select if(signed_z > 0, 'diagnosed', 'control') as label, word, abs(signed_z) as z, diagnosed_rate, control_rate
from scored
where (signed_z > 0) = (diagnosed_rate > control_rate)
qualify row_number() over (partition by label order by z desc, word) <= 50
order by label desc, z desc, word
