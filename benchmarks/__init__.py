"""Speed and memory checks. Run one with `python -m benchmarks.NAME`.

Importing this package starts Django on a throwaway data folder, so none can touch real data.
"""

import os

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()
