"""The notebook view, its controls, and the page that plays without a kernel."""
