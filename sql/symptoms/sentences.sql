-- One row for each symptom found present in a sentence.
select $run as run, user_id, kind, post_id, text as sentence, item, presence as probability, position
from opinions
where presence >= $threshold
order by kind, post_id, position, item
