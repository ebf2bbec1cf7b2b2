"""The ways to write a number, vector or colour: distributions, curves and shapes."""
