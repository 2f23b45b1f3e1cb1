from tests.records.history.conftest import story

__all__ = ["story"]
