import os

DATABASE = os.environ.get("SHOP_DATABASE", "shop.db")
INVOICE_FOLDER = "/srv/shop/invoices"
MANUAL_FOLDER = "/srv/shop/manuals"
BACKUP_FOLDER = "/srv/shop/backups"

SECRET_KEY = "made-up-key-7Qm2xV9kLp4Rt8Zw"
SESSION_COOKIE_SECURE = False
SESSION_COOKIE_HTTPONLY = True

CARRIER_TOKEN = os.environ.get("SHOP_CARRIER_TOKEN", "")
