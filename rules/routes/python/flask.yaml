packages: [flask, quart, flask_restful, flask_restx, flask_restplus, connexion]
needs_csrf: true
default_method: GET
registrations:
  - {call: "{flask_restful.Api,{flask_restx,flask_restplus}.{Api,Namespace}}.add_resource", handler: "arg[1]", route: "arg[2..]", names: &verbs [get, post, put, patch, delete]}
  - {decorator: ["flask.Routes.{route,get,post,put,patch,delete}", "*.route"], route: "arg[1,rule]", method: "arg[methods]", names: *verbs}
routers:
  - {match: "{flask,quart}.Blueprint", prefix: "arg[url_prefix]"}
  - {match: "{flask_restful,flask_restx,flask_restplus}.Api", parent: "arg[1,app]", prefix: "arg[prefix]", guards: "arg[decorators]"}
  - {match: "{flask_restx,flask_restplus}.Namespace", prefix: "arg[1,path]", guards: "arg[decorators]"}
groups: [{match: "{flask_restx,flask_restplus}.Api.namespace", prefix: "arg[1,path]"}]
mounts:
  - {match: "*.register_blueprint", router: "arg[1,blueprint]", prefix: "arg[url_prefix]", replaces_prefix: true}
  - {match: "*.add_namespace", router: "arg[1,ns]", prefix: "arg[2,path]", replaces_prefix: true}
middleware:
  - {match: "*.before_request", guards: "arg[1]"}
  - {match: "*.before_app_request", guards: "arg[1]", everywhere: true}
defaults: [{attribute: decorators}, {attribute: method_decorators}]
hooks: [dispatch_request]
checks:
  csrf_exemption: ["flask_wtf.{,csrf.}CSRFProtect.exempt", flask_seasurf.SeaSurf.exempt]
  throttle: ["flask_limiter.Limiter.{limit,shared_limit}"]
  authentication: ["*.verify_jwt_in_request"]
lookups: [get_or_404, query.get, session.get, query.filter_by]
responses: [jsonify, make_response, Response, abort]
examples:
  - code: |
      from flask import Blueprint, Flask, abort, session
      from flask.views import MethodView
      from flask_login import login_required
      from flask_restful import Api, Resource

      app = Flask(__name__)
      shop = Blueprint("shop", __name__, url_prefix="/shop")
      staff = Blueprint("staff", __name__, url_prefix="/unused")

      @staff.before_request
      def gate():
          if session.get("role") != "staff":
              abort(403)

      @shop.route("/cart", methods=["GET", "POST"])
      @login_required
      def cart(): ...

      @login_required
      @shop.post("/late")
      def late(): ...

      @staff.get("/stock")
      def stock(): ...

      class Notes(MethodView):
          decorators = [login_required]
          def delete(self): ...

      class Tags(Resource):
          def put(self): ...

      app.add_url_rule("/notes", view_func=Notes.as_view("notes"))
      Api(app, prefix="/api").add_resource(Tags, "/tags")
      shop.register_blueprint(staff, url_prefix="/staff")
      app.register_blueprint(shop)
    routes:
      - GET /shop/cart login_required
      - POST /shop/cart login_required
      - POST /shop/late
      - GET /shop/staff/stock gate
      - DELETE /notes login_required
      - PUT /api/tags
  - code:
      api.yaml: |
        basePath: /v1
        security: [{bearer: []}]
        paths:
          /pets:
            get: {operationId: pets.search, security: []}
            post: {operationId: add, x-openapi-router-controller: pets}
      pets.py: |
        import connexion
        def search(): ...
        def add(body): ...
    routes:
      - GET /v1/pets
      - POST /v1/pets bearer
