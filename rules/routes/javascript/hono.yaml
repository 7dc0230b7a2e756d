packages: [hono]
needs_csrf: true
optional_slash: true
groups: [{match: hono.Hono.basePath, prefix: "arg[1]"}]
mounts: [{match: hono.Hono.route, router: "arg[2]", prefix: "arg[1]"}]
middleware: [{match: hono.Hono.use, path: "arg[1]", guards: "arg[*]", ordered: true}]
examples:
  - code: |
      import { Hono } from "hono";
      import { bearerAuth } from "hono/bearer-auth";
      const app = new Hono(), shop = new Hono();
      shop.post("/cart", (c) => c.text(""));
      app.use("/shop/*", bearerAuth({}));
      app.route("/shop", shop);
      app.get("/", (c) => c.text(""));
    routes:
      - POST /shop/cart bearerAuth
      - GET /
