from flask import Blueprint, request

from .. import documents, partners
from ..auth import admin_required
from ..dao import orders, products, users
from ..dao.connection import get_db

blueprint = Blueprint("admin", __name__, url_prefix="/admin")


@blueprint.get("/users")
@admin_required
def list_users():
    return {"users": [dict(user) for user in users.all_users(get_db())]}


@blueprint.post("/users/<int:user_id>/role")
def change_role(user_id):
    users.set_role(get_db(), user_id, request.form["role"])
    return {"changed": user_id}


@blueprint.post("/orders/<int:order_id>/ship")
@admin_required
def ship(order_id):
    documents.print_label(order_id)
    orders.set_status(get_db(), order_id, "shipped")
    return {"shipped": order_id}


@blueprint.post("/orders/<int:order_id>/refund")
@admin_required
def refund(order_id):
    orders.set_status(get_db(), order_id, "refunded")
    return {"refunded": order_id}


@blueprint.post("/prices")
@admin_required
def import_prices():
    prices = partners.fetch_price_list(request.form["url"])
    for product_id, price_cents in prices.items():
        products.set_price(get_db(), product_id, price_cents)
    return {"updated": len(prices)}


@blueprint.post("/backups")
@admin_required
def back_up():
    backup = documents.Backup(request.form.get("label", "manual"))
    backup.write()
    return {"written": True}
