packages: [Illuminate, Laravel]
optional_slash: true
registrations:
  - call: "Route.{resource,apiResource}"
    handler: "arg[2]"
    route: "arg[1]"
    actions: {index: GET /, create: GET /create, store: POST /, show: "GET /{id}", edit: "GET /{id}/edit", update: "PUT /{id}", destroy: "DELETE /{id}"}
  - {call: Route.match, handler: "arg[3]", route: "arg[2]", method: "arg[1]"}
modifiers: [{match: "*.{middleware,can}", guards: "arg[*]"}]
groups:
  - {match: Route.prefix, prefix: "arg[1]"}
  - {match: Route.middleware, guards: "arg[*]"}
  - {match: Route.name}
  - {match: Route.group, scope: "arg[-1]", prefix: "arg[1].prefix", guards: "arg[1].middleware"}
carriers: [{match: "*.middleware", duty: authentication}]
hooks: ["<init>"]
checks: {authentication: [verified, signed]}
lookups: [find, findOrFail, destroy]
responses: [json, response]
