from flask import Blueprint, Response, abort, make_response, render_template, request, session

from .. import documents, partners
from ..auth import login_required
from ..cart import cart_from_cookie
from ..dao import orders
from ..dao.connection import get_db

blueprint = Blueprint("orders", __name__, url_prefix="/orders")


@blueprint.get("/")
@login_required
def history():
    recipient = request.args.get("recipient", "").strip()
    found = orders.find_orders(get_db(), session["user_id"], recipient)
    return render_template("orders.html", orders=found)


@blueprint.post("/")
@login_required
def checkout():
    total_cents = int(request.form["total_cents"])
    recipient = request.form["recipient"]
    return {"id": orders.place_order(get_db(), session["user_id"], recipient, total_cents)}


@blueprint.get("/<int:order_id>")
@login_required
def detail(order_id):
    order = orders.get_order(get_db(), order_id) or abort(404)
    return render_template("orders.html", orders=[order])


@blueprint.post("/<int:order_id>/cancel")
@login_required
def cancel(order_id):
    order = orders.get_order(get_db(), order_id) or abort(404)
    if order["user_id"] != session["user_id"]:
        abort(403)
    orders.set_status(get_db(), order_id, "cancelled")
    return {"cancelled": order_id}


@blueprint.get("/invoice")
@login_required
def invoice():
    return Response(documents.read_invoice(request.args["file"]), mimetype="application/pdf")


@blueprint.get("/parcel")
@login_required
def parcel():
    return {"parcel": partners.track_parcel(request.args["number"])}


@blueprint.post("/cart/<int:product_id>")
@login_required
def add_to_cart(product_id):
    cart = cart_from_cookie(request.cookies.get("cart"))
    cart.add(product_id, request.form.get("quantity", 1, type=int))
    response = make_response({"added": product_id})
    response.set_cookie("cart", cart.to_cookie(), httponly=True, secure=True, samesite="Lax")
    return response
