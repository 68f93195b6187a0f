-- One row a comparison and item that has a result.
select
    run || ': ' || if(reference is null, variable || ', for each standard deviation', level || ' against ' || reference)
    || coalesce(', adjusted for ' || adjusted_for, '') as comparison,
    title || if(by_design, ' *', '') as symptom,
    effect, low, high, p, q, users_with, note
from group_effects
join symptom_items using (run, item)
order by run, variable, level, position
