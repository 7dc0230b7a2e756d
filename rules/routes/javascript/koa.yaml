packages: [koa, koa-router, "@koa/router"]
needs_csrf: true
optional_slash: true
routers: [{match: ["{koa-router,@koa/router}", "*.Router"], prefix: "arg[1].prefix"}]
mounts: [{match: [koa.use, koa.Router.use], router: "arg[*]", prefix: "arg[1]", guards: "arg[*]"}]
middleware:
  - {match: [koa.use, koa.Router.use], path: "arg[1]", guards: "arg[*]", ordered: true}
  - {match: koa.Router.prefix, prefix: "arg[1]"}
examples:
  - code: |
      const Koa = require("koa"), Router = require("@koa/router"), jwt = require("koa-jwt");
      const open = new Router(), shop = new Router({ prefix: "/shop" });
      open.get("/about", (ctx) => {});
      shop.post("/cart", (ctx) => {});
      const app = new Koa();
      app.use(open.routes());
      app.use(jwt({}));
      app.use(shop.routes());
    routes:
      - GET /about
      - POST /shop/cart jwt
