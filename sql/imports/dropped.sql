-- One row a staged row that is no post of the corpus, under its first reason.
select dump, row, arg_min(reason, precedence) as reason
from (
    select dump, row, 'forgotten' as reason, 1 as precedence
    from given_rows where len($forgotten::bigint[]) > 0 and list_contains($forgotten::bigint[], user_id)
    union all
    select dump, row, reason, 2 from duplicates
    union all
    select dump, row, 'listed_term', 3 from given_rows where regexp_matches(text, $terms::varchar)
)
group by dump, row
