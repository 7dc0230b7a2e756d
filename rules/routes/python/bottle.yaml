packages: [bottle]
needs_csrf: true
default_method: GET
mounts: [{match: "{bottle,bottle.Bottle}.mount", router: "arg[2,app]", prefix: "arg[1,prefix]"}]
