-- One row a judged sentence, and one for each of a seeded sample of the others.
-- Both halves stream through the pool, so memory follows the result's size.
with judged_sentences as (
    select distinct doc_id, text
    from pool semi join judged using (doc_id)
),

sampled_sentences as (
    select doc_id, text
    from pool anti join judged using (doc_id)
    order by md5_number_lower($seed::text || doc_id || text)
    limit $sample_size
)

select * from judged_sentences
union all
select * from sampled_sentences
