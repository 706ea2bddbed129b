from . import letters, news, sender

JOBS = [
    (letters.send_due, 1),
    (sender.send_mail, 2),
    (sender.send_pushes, 2),
    (news.sweep, 30),
]
