from django.dispatch import Signal

# Sent inside the transaction that changes which data the models should rest on.
pool_changed = Signal()
