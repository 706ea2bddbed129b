from . import home_page, letters, sender

JOBS = [
    (letters.send_due, 1),
    (sender.send_mail, 2),
    (sender.send_pushes, 2),
    (home_page.sweep, 30),
]
