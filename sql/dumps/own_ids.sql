-- One row an export's row whose id is not its post's own, but a thread's or a row's number; with one that is.
with marked as (
    select *, dump in (select unnest($exports::bigint[])) as is_export, starts_with(post_id, '~') as is_made
    from copies
    where len($exports::bigint[]) > 0
),

in_files as (
    select
        kind, post_id,
        min(user_id) as least_user, max(user_id) as greatest_user,
        min(created_at) as earliest, max(created_at) as latest,
        min(digest) <> max(digest) as varies
    from marked
    group by kind, post_id, dump
),

ids as (
    select
        kind, post_id,
        -- Nobody posts twice in one second, but a date or a minute tells less.
        coalesce(max(latest) = min(earliest) and second(min(earliest)) > 0, false) as is_one_moment,
        min(least_user) <> max(greatest_user)
        or coalesce(max(latest) - min(earliest) > interval 1 day, false)
        or (not is_one_moment and (bool_or(varies) or regexp_full_match(post_id, '\D{0,5}\d{1,3}|\d{1,7}'))) as is_shared
    from in_files
    group by kind, post_id
),

judged as (
    select *, md5(concat(epoch(created_at)::bigint, ' ', digest))[:8] as content
    from marked
    join ids using (kind, post_id)
    -- A dump's post keeps its id, and so does a copy of it.
    anti join (from marked where not is_export) using (kind, post_id, user_id)
    where is_shared or is_made
),

-- Without an id, the same words on one day are two posts, unless they stand in two files that both have times.
numbered as (
    select
        *,
        if(
            is_made and not is_one_moment,
            row_number() over (partition by kind, post_id, user_id, if(created_at is null, 0, dump) order by dump, row),
            1
        ) as occurrence
    from judged
),

placed as (
    select *, dense_rank() over (partition by kind, post_id, content order by occurrence, user_id) as place
    from numbered
)

select dump, row, concat(post_id, if(is_made, '', '~' || content), if(place > 1, '~' || place, '')) as post_id
from placed
where place > 1 or not is_made
