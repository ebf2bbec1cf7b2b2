"""The passes that come before and after the one that draws the scene."""
