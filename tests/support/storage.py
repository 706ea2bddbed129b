from django.contrib.staticfiles.storage import StaticFilesStorage


class Uncollected(StaticFilesStorage):
    """For pages that the tests draw in their own process, where no file is served."""

    manifest_hash = ""
