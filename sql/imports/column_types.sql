-- One row one of the user's own columns, with the type that holds all its cells.
-- 007 is a code, and 1,234 may be one and a bit or over a thousand, so they stay text.
select case
    when bool_and(regexp_full_match(cell, '[+-]?(0|[1-9]\d{0,14})')) then 'bigint'
    when bool_and(regexp_full_match(cell, '[+-]?(0|[1-9]\d{0,14})?([.,]\d+)?([eE][+-]?\d\d?)?') and regexp_matches(cell, '^[^eE]*\d'))
        and bool_and(regexp_full_match(cell, '[+-]?[1-9]\d{0,2},\d{3}')) filter (contains(cell, ',')) is not true
        then 'double'
    else 'varchar'
end
from (select unnest(cells) as cell, generate_subscripts(cells, 1) as place from own_cells)
group by place
order by place
