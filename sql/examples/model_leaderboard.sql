-- One row a user model: its F1 on test at the threshold tuned on validation, with the 95% interval.
select corpus, model, value as f1, low, high
from metrics
join user_models using (run)
where scope = 'test' and metric = 'f1_tuned'
order by corpus, f1 desc, model
