-- One row a user model and corpus: its right and wrong decisions on the test users that it has not seen.
select
    run,
    corpus,
    count(*) filter (predicted and label = positive) as true_positives,
    count(*) filter (predicted and label <> positive) as false_positives,
    count(*) filter (not predicted and label = positive) as false_negatives,
    count(*) filter (not predicted and label <> positive) as true_negatives
from user_scores
join corpora using (corpus)
where split = 'test' and not seen
group by run, corpus
order by run, corpus
