from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0014_await_whoever_came_back"),
    ]

    operations = [
        migrations.AddField(
            model_name="circle",
            name="stock_name",
            field=models.CharField(
                blank=True,
                choices=[("plain", "Our circle"), ("closed", "A closed circle")],
                max_length=6,
            ),
        ),
        migrations.AddField(
            model_name="message",
            name="remark",
            field=models.CharField(
                blank=True,
                choices=[
                    ("bravo", "Bravo!"),
                    ("sacrebleu", "Sacrebleu!"),
                    ("en-garde", "En garde!"),
                    ("well-spotted", "Well spotted, mon ami."),
                    ("scoundrel", "You scoundrel!"),
                ],
                max_length=12,
            ),
        ),
        migrations.AlterField(
            model_name="circle",
            name="name",
            field=models.CharField(
                blank=True, help_text="Empty if it has a stock name.", max_length=40
            ),
        ),
        migrations.AlterField(
            model_name="message",
            name="text",
            field=models.CharField(blank=True, max_length=280),
        ),
    ]
