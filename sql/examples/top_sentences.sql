-- One row a ranking, item and place: the five best sentences for each item, each once however often it was posted.
select run, title, place, copies, score, text
from top_sentences
where place <= 5
