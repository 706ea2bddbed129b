"""Where the site extends Django, Channels or daphne. Each module gives its reason: a safety limit,
or a gain that docs/performance.md measures."""
