language: javascript
packages: [hapi, "@hapi/hapi"]
types:
  hapi: ["@hapi/hapi"]
  hapi.Server: ["hapi.server()"]
  http.IncomingMessage: [hapi.Request.raw.req]
sources:
  - match: "hapi.Request.{query,params,payload,headers,state,path,url}"
sinks:
  - {match: "hapi.ResponseToolkit{,.response}", at: "arg[1]!", kind: xss, when: {"arg[1]": "<"}}
  - {match: "hapi.ResponseToolkit{,.response}.redirect", at: "arg[1]!", kind: redirect}
  - {match: hapi.ResponseToolkit.file, at: "arg[1]!", kind: path, when: {"arg[2].confine": false}}
renders:
  - {match: hapi.ResponseToolkit.view}
entrypoints:
  - {call: hapi.Server.route, handler: "arg[1].handler", route: "arg[1].path", method: "arg[1].method", params: &pair [hapi.Request, hapi.ResponseToolkit], returns: xss}
  - {call: hapi.Server.route, handler: "arg[1][*].handler", params: *pair, returns: xss}
  - {call: hapi.Server.route, handler: "arg[1].options.handler", route: "arg[1].path", method: "arg[1].method", params: *pair}
  - {shape: ["^(req|request)$", "^(h|reply)$"], params: *pair}
examples:
  - |
    const server = require("@hapi/hapi").server({ port: 80 });
    server.route({
      method: "GET",
      path: "/go",
      handler(request, h) {
        h.redirect("/home?from=" + request.query.to); // clean
        return h.redirect(request.query.to); // flow: redirect
      },
    });
