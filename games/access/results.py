"""Who may see a shared result."""

from games.models import Block, Run


def shared_run(viewer_id: int | None, **which: object) -> Run | None:
    """A link stops working if its player is suspended, and across a block either way."""
    run = Run.objects.shared().filter(**which).first()
    if run and viewer_id and Block.objects.between(viewer_id, [run.user_id]).exists():
        return None
    return run
