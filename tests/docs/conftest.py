from tests.training import short_training  # noqa: F401
