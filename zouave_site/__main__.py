"""`python -m zouave_site`, which is the `zouave` command."""

from .cli import main

main()
