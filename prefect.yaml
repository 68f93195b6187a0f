# `mindsift serve` deploys these, and adds one named `default` for each flow.
# The flows are installed with the package, so there is no pull step.
name: mindsift

deployments:
  # Off until `mindsift serve --dumps DIR` points it at a folder.
  - name: monthly
    entrypoint: mindsift.flows.build_rsdd.build_rsdd
    work_pool: {name: mindsift}
    parameters: {dumps: [/data/reddit], settle: 600}
    schedules:
      - {cron: "0 3 10 * *", timezone: UTC, active: false}

  # Off until `mindsift serve --pool PATH` points it at a pool.
  - name: weekly
    entrypoint: mindsift.flows.rank_symptoms.rank_symptoms
    work_pool: {name: mindsift}
    parameters: {pool: [/data/pool]}
    schedules:
      - {cron: "0 3 * * 0", timezone: UTC, active: false}
