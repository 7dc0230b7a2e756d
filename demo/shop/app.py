from flask import Flask

from . import settings
from .dao.connection import close_db
from .views import account, admin, catalogue, orders


def create_app():
    app = Flask(__name__)
    app.config.from_object(settings)
    app.register_blueprint(catalogue.blueprint)
    app.register_blueprint(account.blueprint)
    app.register_blueprint(orders.blueprint)
    app.register_blueprint(admin.blueprint)
    app.teardown_appcontext(close_db)
    return app


if __name__ == "__main__":
    create_app().run(debug=True)
