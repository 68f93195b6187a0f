-- One row a user and model: the most telling post of each of the twenty highest-scoring test users.
select run, user_id, label, score, text
from user_scores
join user_evidence using (run, corpus, user_id)
join rsdd.posts using (user_id, kind, post_id)
where corpus = 'rsdd' and split = 'test'
qualify row_number() over (partition by run, user_id order by rank) = 1
order by score desc
limit 20
