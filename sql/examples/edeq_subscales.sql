-- One row an EDE-Q run and subject: the predicted subscales and global score.
select
    run,
    subject,
    avg(answer) filter (item in (1, 2, 3, 4, 5)) as restraint,
    avg(answer) filter (item in (7, 9, 19, 20, 21)) as eating_concern,
    avg(answer) filter (item in (6, 8, 10, 11, 23, 26, 27, 28)) as shape_concern,
    avg(answer) filter (item in (8, 12, 22, 24, 25)) as weight_concern,
    (restraint + eating_concern + shape_concern + weight_concern) / 4 as global_score
from answers
group by run, subject
order by run, global_score desc, subject
