from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from .circles.members import note_absentees
        from .circles.schedule import note_ending
        from .daily.scoring import score_run
        from .play import results
        from .players import preferences  # noqa: F401
        from .table import wiring  # noqa: F401

        results.recorded.connect(score_run)
        # In the order of their locks: a circle, and then its members.
        results.recorded.connect(note_ending)
        results.recorded.connect(note_absentees)
