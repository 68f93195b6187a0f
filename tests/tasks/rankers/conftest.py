from tests.ranker_fixtures import small_encoder, training_task, unseen_task  # noqa: F401
