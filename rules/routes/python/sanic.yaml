packages: [sanic]
needs_csrf: true
default_method: GET
routers: [{match: sanic.Blueprint, prefix: "arg[2,url_prefix]"}]
mounts: [{match: sanic.Sanic.blueprint, router: "arg[1]", prefix: "arg[url_prefix]", replaces_prefix: true}]
middleware: [{match: "sanic.{Sanic,Blueprint}.{middleware,on_request}"}]
defaults: [{attribute: decorators}]
examples:
  - code: |
      from sanic import Blueprint, Sanic
      shop = Blueprint("shop", url_prefix="/shop")

      @shop.route("/cart")
      async def cart(request): ...

      Sanic("app").blueprint(shop)
    routes:
      - GET /shop/cart
