-- One row a copy of a post that occurs more than once. Reads keys only.
with repeated as (
    -- Eight bytes a post. A chance collision only sends two different posts on to be compared.
    -- Sorting them takes half the time that grouping them does.
    select post
    from (select hash(kind, post_id) as post from given_rows)
    qualify post = lag(post) over (order by post)
)

select dump, row
from given_rows
semi join repeated on hash(kind, post_id) = post
