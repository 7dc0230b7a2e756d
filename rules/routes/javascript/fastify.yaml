packages: [fastify, fastify-plugin]
needs_csrf: true
optional_slash: true
groups: [{match: "*.register", scope: "arg[1]", prefix: "arg[2].prefix"}]
middleware: [{match: "*.addHook", guards: "arg[2]"}]
