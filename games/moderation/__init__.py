"""Disputes, reports, rulings and sanctions, and the admin in which they are judged."""
