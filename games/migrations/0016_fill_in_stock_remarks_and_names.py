from typing import Any

from django.db import migrations

REMARKS = {
    "bravo": "Bravo!",
    "sacrebleu": "Sacrebleu!",
    "en-garde": "En garde!",
    "well-spotted": "Well spotted, mon ami.",
    "scoundrel": "You scoundrel!",
}
NAMES = {"plain": "Our circle", "closed": "A closed circle"}


def rows(apps: Any, schema_editor: Any, model: str) -> Any:
    return apps.get_model("games", model).objects.using(schema_editor.connection.alias)


def store_codes(apps: Any, schema_editor: Any) -> None:
    """A circle keeps either name as its own, unless a ruling or its closing explains it."""
    messages, circles = rows(apps, schema_editor, "Message"), rows(apps, schema_editor, "Circle")
    for code, text in REMARKS.items():
        messages.filter(text=text).update(remark=code, text="")
    circles.filter(organiser=None, name=NAMES["closed"]).update(stock_name="closed", name="")
    ruled_on = circles.filter(disputes__ruling="rename")
    ruled_on.filter(name=NAMES["plain"]).update(stock_name="plain", name="")


def store_english(apps: Any, schema_editor: Any) -> None:
    messages, circles = rows(apps, schema_editor, "Message"), rows(apps, schema_editor, "Circle")
    for code, text in REMARKS.items():
        messages.filter(remark=code).update(remark="", text=text)
    for code, name in NAMES.items():
        circles.filter(stock_name=code).update(stock_name="", name=name)


class Migration(migrations.Migration):
    dependencies = [("games", "0015_stock_remarks_and_names")]
    operations = [migrations.RunPython(store_codes, store_english)]
