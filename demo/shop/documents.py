import os
import subprocess

from werkzeug.utils import secure_filename

from . import settings


def read_invoice(name):
    path = os.path.join(settings.INVOICE_FOLDER, name)
    with open(path, "rb") as invoice:
        return invoice.read()


def read_manual(name):
    path = os.path.join(settings.MANUAL_FOLDER, secure_filename(name))
    with open(path, "rb") as manual:
        return manual.read()


class Backup:
    def __init__(self, label):
        self.target = f"{settings.BACKUP_FOLDER}/{label}.tar.gz"

    def write(self):
        command = f"tar czf {self.target} {settings.INVOICE_FOLDER}"
        subprocess.run(command, shell=True, check=True)


def print_label(order_id):
    subprocess.run(["lp", "-t", f"order-{order_id}", "/srv/shop/label.pdf"], check=True)
