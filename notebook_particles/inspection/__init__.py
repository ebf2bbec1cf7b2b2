"""Reading an effect back: its particles, its buffers and shaders, and its cost."""
