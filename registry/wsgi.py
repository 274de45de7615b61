import gc
import os
from importlib import import_module

from django.conf import settings
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "registry.settings")

application = get_wsgi_application()

# Otherwise every full collection walks all that the libraries hold, and stalls a page for 150 ms.
import_module(settings.ROOT_URLCONF)
gc.freeze()
