"""The full-screen passes that follow the scene."""
