-- One row a month and measure, beside the median of up to twelve earlier months.
with dropped as (
    select dump, 1 - rows_kept / rows_in as share from sources
),

days as (
    select
        created_at::date as day,
        dump,
        count(*) as posts,
        count(*) filter (kind = 'submission') as submissions
    from dump_rows
    anti join duplicates using (dump, row)
    where created_at is not null
    group by all
),

months as (
    select
        date_trunc('month', day)::timestamp as month,
        sum(posts)::double as posts,
        -- A dropped row may have no time, so a month takes the shares of the dumps that it came from.
        sum(days.posts * share) / sum(days.posts) as share_dropped,
        sum(days.posts - submissions) / (sum(submissions) + 1) as comments_to_submissions,
        (day(last_day(min(day))) - count(distinct day))::double as missing_days
    from days
    join dropped using (dump)
    group by 1
),

compared as (
    select
        month, measure, value,
        median(value) over earlier as usual,
        count(*) over earlier as earlier_months
    from (unpivot months on columns(* exclude month) into name measure value value)
    window earlier as (partition by measure order by month rows between 12 preceding and 1 preceding)
)

select month, measure, value, usual
from compared
-- Small months vary by chance.
where earlier_months >= 2 and month in (select month from compared where measure = 'posts' and usual >= 300)
order by all
