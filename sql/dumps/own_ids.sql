-- One row an export's row whose id is not its post's own, but a thread's or a row's number; with one that is.
with namesakes as (
    select
        dump, row, kind, post_id, user_id, created_at,
        md5(concat(epoch(created_at)::bigint, ' ', text))[:8] as content,
        dump in (select unnest($exports::bigint[])) as is_export,
        starts_with(post_id, '~') as is_made
    from given_rows
    semi join contested using (dump, row)
    where dump in (select unnest($dumps::bigint[]))
    qualify bool_or(is_export) over (partition by kind, post_id)
),

within_files as (
    select *, min(content) over same_file <> max(content) over same_file as varies_in_file
    from namesakes
    window same_file as (partition by kind, post_id, dump)
),

judged as (
    select
        *,
        -- Nobody posts twice in one second, but a date or a minute tells less.
        coalesce(max(created_at) over id = min(created_at) over id and second(created_at) > 0, false) as is_one_moment,
        min(user_id) over id <> max(user_id) over id
        or coalesce(max(created_at) over id - min(created_at) over id > interval 1 day, false)
        or (
            not is_one_moment
            and (bool_or(varies_in_file) over id or regexp_full_match(post_id, '\D{0,5}\d{1,3}|\d{1,7}'))
        ) as is_shared
    from within_files
    window id as (partition by kind, post_id)
    -- A copy of a dump's post keeps its id.
    qualify bool_and(is_export) over (partition by kind, post_id, user_id)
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
    where is_shared or is_made
),

placed as (
    select *, dense_rank() over (partition by kind, post_id, content order by occurrence, user_id) as place
    from numbered
)

select dump, row, concat(post_id, if(is_made, '', '~' || content), if(place > 1, '~' || place, '')) as post_id
from placed
where place > 1 or not is_made
