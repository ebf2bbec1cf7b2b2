"""The kernel's half of the panel, which js/panel/ draws: rows derived from the declarations, and edits to judge."""
