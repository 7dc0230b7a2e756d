packages: [fastify, fastify-plugin]
needs_csrf: true
optional_slash: true
groups: [{match: "*.register", scope: "arg[1]", prefix: "arg[2].prefix"}]
middleware: [{match: "*.addHook", guards: "arg[2]"}]
examples:
  - code: |
      const app = require("fastify")();
      app.register(async (shop) => {
        shop.addHook("onRequest", app.authenticate);
        shop.post("/cart", async (request, reply) => {});
      }, { prefix: "/shop" });
      app.get("/stock", { preHandler: [app.requireAdmin] }, async (request, reply) => {});
      app.route({ method: "PUT", url: "/me", onRequest: app.authenticate, handler: async () => {} });
    routes:
      - POST /shop/cart app.authenticate
      - GET /stock fastify.requireAdmin
      - PUT /me fastify.authenticate
