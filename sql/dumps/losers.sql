-- One row a copy that lost. The longest text wins; ties go by content, never by file order or pseudonym.
select dump, row
from (
    select copies.* replace (coalesce(own_ids.post_id, copies.post_id) as post_id)
    from copies
    left join own_ids using (dump, row)
)
anti join deleted_later using (kind, post_id)
qualify row_number() over (
    partition by kind, post_id
    order by
        characters desc, digest, created_at,
        if(starts_with(subreddit, 'u_'), 'u_', subreddit),
        xor(tiebreak, ('0x' || sha256($key || user_id::varchar)[:4])::usmallint),
        dump, row
) > 1
