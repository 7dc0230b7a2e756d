language: javascript
packages: [hono]
types:
  hono.Hono: ["hono.Hono.{get,post,put,patch,delete,all,use,basePath}()"]
sources:
  - match: "hono.Context.req.{query,queries,param,header,json,text,parseBody,formData,path}"
sinks:
  - {match: hono.Context.html, at: "arg[1]!", kind: xss}
  - {match: hono/html.raw, kind: xss}
  - {match: hono.Context.redirect, at: "arg[1]!", kind: redirect}
sanitizers:
  - {match: hono/html.html, clears: [xss]}
entrypoints:
  - {call: "hono.Hono.{get,post,put,patch,delete,all,use}", route: "arg[1]", params: [hono.Context]}
examples:
  - |
    import { Hono } from "hono";
    import { html } from "hono/html";
    const app = new Hono();
    app.get("/a", (c) => c.html(`<b>${c.req.query("q")}</b>`)); // flow: xss
    app.get("/b", (c) => c.html(html`<b>${c.req.query("q")}</b>`)); // clean
