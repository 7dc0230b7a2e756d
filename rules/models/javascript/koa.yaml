language: javascript
packages: [koa, koa-router, "@koa/router", koa-route, koa-send, egg, "@strapi/strapi"]
types:
  koa.Context: ["koa.{ParameterizedContext,Request,Response}", "koa.Context.{request,response}", "{koa-router,@koa/router}.RouterContext", egg.Context, "egg.{Controller,Service}.ctx"]
  koa.Router: ["{koa-router,@koa/router}()", "koa-router.Router", koa-route, "koa.Router.{get,post,put,patch,delete,all,use}()"]
  http.IncomingMessage: [koa.Context.req]
  http.ServerResponse: [koa.Context.res]
sources:
  - match: "koa.Context.{query,querystring,search,params,headers,header,url,originalUrl,href,path,get,files,rawBody}"
  - match: [koa.Context.request.body, koa.Context.cookies.get]
sinks:
  - {match: "koa.Context{,.response}.body", at: "value!", kind: xss, when: {"arg[1]": "<"}}
  - {match: koa.Context.redirect, at: "arg[1]!", kind: redirect}
  - {match: koa-send, at: "arg[2]!", kind: path, unless: {"arg[3].root": present}}
renders:
  - {match: koa.Context.render}
entrypoints:
  - {call: "koa.Router.{get,post,put,patch,delete,del,head,options,all}", route: "arg[1]", params: [koa.Context]}
  - {call: [koa.use, koa.Router.use], params: [koa.Context]}
  - {shape: ["^ctx$"], params: [koa.Context]}
examples:
  - |
    const Router = require("@koa/router");
    new Router().get("/hello", async (c) => {
      c.body = `<h1>${c.query.name}</h1>`; // flow: xss
      c.body = { name: c.query.name }; // clean
      c.redirect(c.request.body.next); // flow: redirect
    });
