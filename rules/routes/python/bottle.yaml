packages: [bottle]
needs_csrf: true
default_method: GET
mounts: [{match: "{bottle,bottle.Bottle}.mount", router: "arg[2,app]", prefix: "arg[1,prefix]"}]
examples:
  - code: |
      import bottle
      shop = bottle.Bottle()

      @shop.post("/cart")
      @bottle.auth_basic(check)
      def cart(): ...

      bottle.Bottle().mount("/shop", shop)
    routes:
      - POST /shop/cart bottle.auth_basic
