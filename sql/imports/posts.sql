-- One row a post of the corpus, in its order. Posts without a time stay as the files have them.
select members.user_id, dump_rows.* exclude (user_id, label, split, tiebreak, dump, row)
from dump_rows
anti join dropped_rows using (dump, row)
join members on members.person = dump_rows.user_id
order by ordinal, created_at, dump, row
