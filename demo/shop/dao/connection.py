import sqlite3

from flask import g

from .. import settings


def get_db():
    if "db" not in g:
        g.db = sqlite3.connect(settings.DATABASE, isolation_level=None)
        g.db.row_factory = sqlite3.Row
    return g.db


def close_db(error=None):
    if "db" in g:
        g.db.close()
