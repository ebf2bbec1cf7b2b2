"""Reading, checking and writing GLSL ES 1.00 as text. Nothing here needs a GPU."""
