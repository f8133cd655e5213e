from tests.support.guarding import workspace

__all__ = ["workspace"]
