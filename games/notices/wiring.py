from . import mail, news, sender

JOBS = [
    (mail.send_letters, 1),
    (sender.send_mail, 2),
    (sender.send_pushes, 2),
    (news.sweep, 30),
]
