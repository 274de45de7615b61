"""Durable background work. The database is the truth and Celery is the transport."""
