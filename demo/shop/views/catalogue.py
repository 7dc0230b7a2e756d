from flask import Blueprint, Response, abort, redirect, render_template, request, session, url_for
from markupsafe import escape

from .. import documents
from ..auth import login_required
from ..cart import wishlist_from_cookie
from ..dao import products
from ..dao.connection import get_db

blueprint = Blueprint("catalogue", __name__)


def notice(message):
    return f'<p class="notice">{message}</p>'


@blueprint.get("/")
def search():
    text = request.args.get("q", "")
    found = products.search(get_db(), text, request.args.get("sort"), request.args.get("page", 0))
    if not found:
        return notice(f"Nothing matches {text}.")
    return render_template("products.html", products=found, text=text)


@blueprint.get("/thanks")
def thanks():
    name = escape(request.args.get("name", "friend"))
    return notice(f"Thank you, {name}.")


@blueprint.get("/products/<int:product_id>")
def product(product_id):
    found = products.get_product(get_db(), product_id) or abort(404)
    reviews = products.reviews_of(get_db(), product_id)
    return render_template("product.html", product=found, reviews=reviews)


@blueprint.post("/products/<int:product_id>/reviews")
@login_required
def review(product_id):
    products.add_review(get_db(), product_id, session["user_id"], request.form["body"])
    return redirect(url_for("catalogue.product", product_id=product_id))


@blueprint.get("/manuals")
def manual():
    return Response(documents.read_manual(request.args["name"]), mimetype="application/pdf")


@blueprint.get("/wishlist")
def wishlist():
    return {"products": wishlist_from_cookie(request.cookies.get("wishlist"))}
