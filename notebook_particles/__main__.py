"""``python -m notebook_particles``."""

from .cli import main

raise SystemExit(main())
