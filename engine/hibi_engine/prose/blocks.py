from .page import Kind

__all__ = ["Kind"]
