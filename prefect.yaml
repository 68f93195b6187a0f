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
  - {<<: *default, entrypoint: mindsift.flows.import_corpus.import_corpus}
  - {<<: *default, entrypoint: mindsift.flows.export_corpus.export_corpus}
  - {<<: *default, entrypoint: mindsift.flows.parse_posts.parse_posts}
  - {<<: *default, entrypoint: mindsift.flows.train_users.train_users}
  - {<<: *default, entrypoint: mindsift.flows.score_users.score_users}
  - {<<: *default, entrypoint: mindsift.flows.train_ranker.train_ranker}
  - {<<: *default, entrypoint: mindsift.flows.rank_symptoms.rank_symptoms}
  - {<<: *default, entrypoint: mindsift.flows.train_edeq.train_edeq}
  - {<<: *default, entrypoint: mindsift.flows.predict_edeq.predict_edeq}
  - {<<: *default, entrypoint: mindsift.flows.evaluate_edeq.evaluate_edeq}
  - {<<: *default, entrypoint: mindsift.flows.compare_edeq.compare_edeq}
  - {<<: *default, entrypoint: mindsift.flows.demo.demo}

  # Off until `mindsift serve --dumps DIR` points it at a folder.
  - <<: *default
    name: monthly
    entrypoint: mindsift.flows.build_rsdd.build_rsdd
    parameters: {dumps: [/data/reddit], settle: 600}
    schedules:
      - {cron: "0 3 10 * *", timezone: UTC, active: false}

  # Off until `mindsift serve --pool PATH` points it at a pool.
  - <<: *default
    name: weekly
    entrypoint: mindsift.flows.rank_symptoms.rank_symptoms
    parameters: {pool: [/data/pool]}
    schedules:
      - {cron: "0 3 * * 0", timezone: UTC, active: false}
