-- One row a measurement, class and month: the rate of any symptom within two years of the diagnosis.
select run, label, month, rate, low, high
from symptom_course
where item = 'all' and month between -24 and 23 and users >= 5
order by run, label desc, month
