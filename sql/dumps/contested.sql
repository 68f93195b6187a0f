-- One row a copy of a post that occurs more than once. Reads keys only.
with repeated as (
    -- Eight bytes a post. A chance collision only sends two different posts on to be compared.
    select hash(kind, post_id) as post
    from dump_rows
    group by post
    having count(*) > 1
)

select dump, row
from dump_rows
semi join repeated on hash(kind, post_id) = post
