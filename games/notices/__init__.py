"""Notices by mail, by web push and on the home page.

A feature defines a `NoticeKind` and posts it to the `outbox`, inside the event's transaction.
`sender` hands what still matters to `mail` or `push`, and `news` keeps it until it is seen."""
