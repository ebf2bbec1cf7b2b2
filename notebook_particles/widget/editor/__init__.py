"""The shader editor. It has a bundle of its own, so that plain views stay small."""

from .box import ShaderEditor

__all__ = ["ShaderEditor"]
