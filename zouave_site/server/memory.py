"""The garbage collector's settings.

Speed: every move waits while Python collects garbage, so it is given less to look at."""

import gc


def tune_collector() -> None:
    """Call this once the site is loaded."""
    gc.collect()
    gc.freeze()  # the code and the settings will never be garbage
    gc.set_threshold(2000, 2, 10)  # most of a request's objects are gone before a collection comes
