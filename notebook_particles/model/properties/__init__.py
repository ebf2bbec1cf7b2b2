"""How properties are declared, checked, edited and addressed."""
