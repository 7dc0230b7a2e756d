packages: [express, connect, restify, polka, router, express-promise-router, "@tinyhttp/app", "@feathersjs/express"]
needs_csrf: true
optional_slash: true
registrations: [{call: "express.Route.{get,post,put,patch,delete,head,options,all}", handler: "arg[*]"}]
groups: [{match: express.Router.route, prefix: "arg[1]"}]
mounts: [{match: express.Router.use, router: "arg[*]", prefix: "arg[1]", guards: "arg[*]"}]
middleware: [{match: express.Router.use, path: "arg[1]", guards: "arg[*]", ordered: true}]
