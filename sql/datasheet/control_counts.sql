-- One row a number of controls.
with found as (
    select diagnosed.user_id, count(controls.user_id) as controls
    from users as diagnosed
    left join users as controls on controls.matched_to = diagnosed.user_id
    where diagnosed.label = 'diagnosed' and getvariable('controls_wanted') is not null
    group by diagnosed.user_id
)

select controls, getvariable('controls_wanted')::bigint - controls as shortfall, count(*) as diagnosed_users
from found
group by controls
order by controls
