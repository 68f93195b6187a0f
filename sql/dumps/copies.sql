-- One row a copy of a post that occurs more than once, with all that choosing between the copies needs.
select
    dump, row, kind, post_id, user_id, created_at, subreddit, tiebreak,
    length(text) as characters,
    md5_number(text) as digest
from given_rows
semi join contested using (dump, row)
-- Lets DuckDB skip the text of dumps without copies.
where dump in (select unnest($dumps::bigint[]))
