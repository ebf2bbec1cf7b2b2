"""The parts that any layer's shaders are built from."""
