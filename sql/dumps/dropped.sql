-- One row a dump row that is no post: a copy that lost, or any copy of a post that was deleted later.
select dump, row, 'duplicate' as reason
from losers

union all

select dump, row, 'deleted_later'
from dump_rows
semi join deleted_later using (kind, post_id)
