"""Images as the atlas that shaders sample."""
