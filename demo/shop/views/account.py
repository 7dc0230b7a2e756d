from flask import Blueprint, redirect, render_template, request, session, url_for

from ..auth import login_required, new_reset_code, password_matches
from ..dao import users
from ..dao.connection import get_db

blueprint = Blueprint("account", __name__, url_prefix="/account")

FAREWELL_PAGES = ("/", "/thanks")


@blueprint.route("/login", methods=["GET", "POST"])
def login():
    if request.method == "GET":
        return render_template("login.html")
    user = users.by_email(get_db(), request.form["email"])
    if user is None or not password_matches(user, request.form["password"]):
        return render_template("login.html", failed=True), 401
    session["user_id"] = user["id"]
    session["role"] = user["role"]
    return redirect(request.args.get("next") or url_for("catalogue.search"))


@blueprint.post("/logout")
@login_required
def logout():
    session.clear()
    destination = request.args.get("next")
    if destination not in FAREWELL_PAGES:
        return redirect("/")
    return redirect(destination)


@blueprint.post("/reset")
def request_reset():
    users.set_reset_code(get_db(), request.form["email"], new_reset_code())
    return {"sent": True}
