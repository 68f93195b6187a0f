-- One row a user model and corpus: the scores and labels of the test users that it has not seen.
select corpus, run, list(label = positive) as labels, list(score) as scores
from user_scores
join corpora using (corpus)
where split = 'test' and not seen and label is not null
group by corpus, run
having bool_or(label = positive)
order by corpus, run
