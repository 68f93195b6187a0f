# `mindsift serve` deploys all of these. The flows are installed with the package, so there is no pull step.
name: mindsift

definitions:
  default: &default
    name: default
    work_pool: {name: mindsift}

deployments:
  - {<<: *default, entrypoint: mindsift.flows.ingest.ingest}
  - {<<: *default, entrypoint: mindsift.flows.drop_source.drop_source}
  - {<<: *default, entrypoint: mindsift.flows.build_rsdd.build_rsdd}

  # Off until `mindsift serve --dumps DIR` points it at a folder.
  - <<: *default
    name: monthly
    entrypoint: mindsift.flows.build_rsdd.build_rsdd
    parameters: {dumps: [/data/reddit], settle: 600}
    schedules:
      - {cron: "0 3 10 * *", timezone: UTC, active: false}
