"""The package's own file format: a whole scene as one JSON document."""
