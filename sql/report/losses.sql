-- One row a neural model: its chosen trial's loss after each epoch.
select run, list(train_loss order by epoch) as train, list(validation_loss order by epoch) as validation
from losses
where chosen
group by run
order by run
