import hashlib
import hmac
import random
from functools import wraps

from flask import abort, redirect, session, url_for


def hash_password(password):
    return hashlib.md5(password.encode()).hexdigest()


def password_matches(user, password):
    return hmac.compare_digest(user["password_hash"], hash_password(password))


def new_reset_code():
    reset_token = random.randint(100000, 999999)
    return str(reset_token)


def login_required(view):
    @wraps(view)
    def guarded(*args, **kwargs):
        if "user_id" not in session:
            return redirect(url_for("account.login"))
        return view(*args, **kwargs)

    return guarded


def admin_required(view):
    @wraps(view)
    def guarded(*args, **kwargs):
        if session.get("role") != "admin":
            abort(403)
        return view(*args, **kwargs)

    return guarded
