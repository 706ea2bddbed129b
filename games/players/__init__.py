"""Accounts and what hangs on them: guests, profiles, ratings, holidays and personal data."""
