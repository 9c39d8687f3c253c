from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("cases", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="suspect",
            name="dressed",
            field=models.BooleanField(
                default=False,
                help_text="The picture fills the card, with a trait in each corner.",
                verbose_name="whole portrait",
            ),
        ),
    ]
