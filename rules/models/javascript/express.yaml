language: javascript
packages: [express, connect, restify, polka, router, express-promise-router, "@tinyhttp/app", "@feathersjs/express", firebase-functions, "@google-cloud/functions-framework"]
types:
  http.IncomingMessage: ["{express,restify}.Request", express-serve-static-core.Request]
  http.ServerResponse: ["{express,restify}.Response", express-serve-static-core.Response]
  express.Router:
    - "{express,connect,polka,router,express-promise-router}()"
    - "express.{Application,Express,IRouter}"
    - "express.Router.{use,get,post,put,patch,delete,all}()"
    - "restify.createServer()"
    - "@tinyhttp/app.App"
  express.Route: ["express.Router.route()", "express.Route.{get,post,put,patch,delete,all}()"]
sinks:
  - {match: express.static, at: "arg[1]!", kind: path}
wrappers: [express-async-handler]
entrypoints:
  - {call: "express.Router.{get,post,put,patch,delete,del,head,options,all}", route: "arg[1]", params: &pair [http.IncomingMessage, http.ServerResponse]}
  - {call: "express.Route.{get,post,put,patch,delete,head,options,all}", route: "self.arg[1]", params: *pair}
  - {call: express.Router.use, route: "arg[1]", params: *pair}
  - {call: express.Router.param, params: *pair, taints: "param[4]"}
  - {call: ["firebase-functions{,/v2}{.https,/https}.onRequest", "@google-cloud/functions-framework.http"], params: *pair}
examples:
  - |
    import express from "express";
    const router = express.Router();
    router.get("/hello", (a, b) => b.send("Hello " + a.query.name)); // flow: xss
    router.route("/page").post(({ body }, b) => b.send(`Page ${Number(body.page)}`)); // clean
    express().use("/go", (a, b) => b.redirect(302, a.get("Referer"))); // flow: redirect
