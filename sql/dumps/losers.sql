-- One row a copy that lost. The longest text wins; ties go by content, never by file order or pseudonym.
with copies as (
    select
        dump, row, kind, post_id, created_at,
        xor(tiebreak, ('0x' || sha256($key || user_id::varchar)[:4])::usmallint) as tiebreak,
        length(text) as characters,
        md5_number(text) as digest,
        if(starts_with(subreddit, 'u_'), 'u_', subreddit) as subreddit
    from dump_rows
    semi join contested using (dump, row)
    anti join deleted_later using (kind, post_id)
    -- Lets DuckDB skip the text of dumps without copies.
    where dump in (select unnest($dumps::bigint[]))
)

select dump, row
from copies
qualify row_number() over (
    partition by kind, post_id
    order by characters desc, digest, created_at, subreddit, tiebreak, dump, row
) > 1
