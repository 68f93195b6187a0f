-- One row a user model and corpus: the scores and labels of the test users that it has not seen.
select corpus, run, list(label = 'diagnosed') as labels, list(score) as scores
from user_scores
where split = 'test' and not seen
group by corpus, run
having bool_or(label = 'diagnosed')
order by corpus, run
