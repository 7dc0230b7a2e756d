packages: [express, connect, restify, polka, router, express-promise-router, "@tinyhttp/app", "@feathersjs/express"]
needs_csrf: true
optional_slash: true
registrations: [{call: "express.Route.{get,post,put,patch,delete,head,options,all}", handler: "arg[*]"}]
groups: [{match: express.Router.route, prefix: "arg[1]"}]
mounts: [{match: express.Router.use, router: "arg[*]", prefix: "arg[1]", guards: "arg[*]"}]
middleware: [{match: express.Router.use, path: "arg[1]", guards: "arg[*]", ordered: true}]
examples:
  - code:
      app.js: |
        import express from "express";
        import passport from "passport";
        import orders from "./orders.js";
        import { page } from "some-library";

        const app = express();
        const gate = (req, res, next) => (req.session.userId ? next() : res.sendStatus(401));
        app.use(express.json());
        app.get("/about", page);
        app.use("/orders", gate, orders);
        app.use("/staff", passport.authenticate("jwt"));
        app.route("/staff/stock").get((req, res) => res.end()).put(page);
        app.use(gate);
        app.post(["/a", "/b"], (req, res) => res.end());
      orders.js: |
        import { Router } from "express";
        import { requireRole } from "some-library";

        const router = Router();
        router.get("/", (req, res) => res.end());
        router.delete("/:id", [requireRole("clerk")], (req, res) => res.end());
        export default router;
    routes:
      - GET /about
      - GET /orders gate
      - DELETE /orders/:id gate requireRole(clerk)
      - GET /staff/stock passport.authenticate
      - PUT /staff/stock passport.authenticate
      - POST /a gate
      - POST /b gate
