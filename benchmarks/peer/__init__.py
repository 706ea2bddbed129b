"""The peer: boardgame.io with its FlatFile store. It does less than Zouave for a move: there is
no HTTP request, sign-in, referee or HTML, it broadcasts before it writes, and it never syncs."""
