from concurrent.futures import ThreadPoolExecutor

from django.db import connection


def in_threads(action, count):
    def closing(number):
        try:
            return action(number)
        finally:
            connection.close()

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(closing, range(count)))
