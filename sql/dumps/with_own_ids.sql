-- One row a kept row of a dump or an export, under an id that no other post has.
select given_rows.* replace (coalesce(own_ids.post_id, given_rows.post_id) as post_id)
from given_rows
left join own_ids using (dump, row)
