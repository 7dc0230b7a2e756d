language: javascript
packages: [fastify, fastify-plugin]
types:
  fastify.FastifyInstance: ["fastify()", "fastify.fastify()", "fastify-plugin.param[1]", "fastify.FastifyInstance.register.param[1]"]
  fastify.FastifyReply: ["fastify.FastifyReply.{code,status,header,headers,type}()"]
  http.IncomingMessage: [fastify.FastifyRequest, fastify.FastifyRequest.raw]
  http.ServerResponse: [fastify.FastifyReply.raw]
sinks:
  # Text goes out as text/plain unless the handler says otherwise.
  - {match: fastify.FastifyReply.send, at: "arg[1]!", kind: xss, unless_near: '(?s)\A(?!.*html)'}
  - {match: fastify.FastifyReply.redirect, at: "arg[*]!", kind: redirect}
  - {match: "fastify.FastifyReply.{sendFile,download}", at: "arg[2]!", kind: path}
renders:
  - {match: fastify.FastifyReply.view}
entrypoints:
  - {call: "fastify.FastifyInstance.{get,post,put,patch,delete,head,options,all}", route: "arg[1]", params: &pair [fastify.FastifyRequest, fastify.FastifyReply]}
  - {call: "fastify.FastifyInstance.{get,post,put,patch,delete,head,options,all}", handler: "arg[2].handler", route: "arg[1]", params: *pair}
  - {call: fastify.FastifyInstance.route, handler: "arg[1].handler", route: "arg[1].url", method: "arg[1].method", params: *pair}
  - {call: fastify.FastifyInstance.addHook, params: *pair}
  - {shape: ["^(req|request)$", "^(reply|rep)$"], params: *pair}
examples:
  - |
    const app = require("fastify")();
    app.get("/page", (a, b) => b.type("text/html").send(a.query.name)); // flow: xss
    app.get("/text", (a, b) => b.send(a.query.name)); // clean
    app.route({ method: "GET", url: "/go", handler: (a, b) => b.redirect(a.query.to) }); // flow: redirect
