"""`python -m pnp`, for machines where the command is not on the PATH."""

from pnp.cli.main import main

main()
