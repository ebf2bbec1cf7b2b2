"""The package's version. The build reads it from here, and saved frames record it."""

__version__ = "0.1.0"
