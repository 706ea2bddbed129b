"""A circle that was made at a table, and has kept its name, gets it in each reader's language."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

PATTERNS = ("The {} Circle", "Le Cercle du {}", "Der {}skreis", "El círculo de los {}")
DAYS = {
    "mon": ("Monday", "lundi", "Montag", "lunes"),
    "tue": ("Tuesday", "mardi", "Dienstag", "martes"),
    "wed": ("Wednesday", "mercredi", "Mittwoch", "miércoles"),
    "thu": ("Thursday", "jeudi", "Donnerstag", "jueves"),
    "fri": ("Friday", "vendredi", "Freitag", "viernes"),
    "sat": ("Saturday", "samedi", "Samstag", "sábados"),
    "sun": ("Sunday", "dimanche", "Sonntag", "domingos"),
}


def fill_in(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    circles = apps.get_model("games", "Circle").objects.using(schema_editor.connection.alias)
    for code, days in DAYS.items():
        names = [pattern.format(day) for pattern, day in zip(PATTERNS, days, strict=True)]
        circles.filter(origin__isnull=False, name__in=names).update(name="", stock_name=code)


class Migration(migrations.Migration):
    dependencies = [("games", "0035_weekday_names")]

    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
