"""Where a language has other formats than Django gives it."""
