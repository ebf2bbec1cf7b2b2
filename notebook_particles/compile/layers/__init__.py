"""What every layer compiles to, and the layers that are not emitters."""
