packages: [hono]
needs_csrf: true
optional_slash: true
groups: [{match: hono.Hono.basePath, prefix: "arg[1]"}]
mounts: [{match: hono.Hono.route, router: "arg[2]", prefix: "arg[1]"}]
middleware: [{match: hono.Hono.use, path: "arg[1]", guards: "arg[*]", ordered: true}]
