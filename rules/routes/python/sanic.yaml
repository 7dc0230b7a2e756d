packages: [sanic]
needs_csrf: true
default_method: GET
routers: [{match: sanic.Blueprint, prefix: "arg[2,url_prefix]"}]
mounts: [{match: sanic.Sanic.blueprint, router: "arg[1]", prefix: "arg[url_prefix]", replaces_prefix: true}]
middleware: [{match: "sanic.{Sanic,Blueprint}.{middleware,on_request}"}]
defaults: [{attribute: decorators}]
