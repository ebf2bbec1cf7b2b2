"""What the user says: validated values, with no GL and no widgets."""
