"""Faults to plant in a test's own server. As in `tests.support.tweaks`, imports come late."""

TWISTEDS_PATIENCE = 0.1  # seconds


def break_downloads():
    from games.players import personal_data

    def export(user):
        yield "{"
        raise RuntimeError("The download broke.")

    personal_data.export = export


def make_twisted_impatient():
    from twisted.web.http import HTTPFactory

    begin = HTTPFactory.__init__
    HTTPFactory.__init__ = lambda factory: begin(factory, timeout=TWISTEDS_PATIENCE)
