"""`#table`: its drawing, its sockets and its views. It knows no feature."""
