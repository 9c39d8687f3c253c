"""The fault drill, the fuzzer and the long schema check: see docs/guards.md.

Importing this package starts Django on a throwaway data folder, so none can touch real data.
"""

import os

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()
