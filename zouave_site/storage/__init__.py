"""Looking after a site's data: who is using it, upgrading it, and backing it up."""
