packages: [aiohttp]
needs_csrf: true
mounts:
  - {match: "*.add_subapp", router: "arg[2,subapp]", prefix: "arg[1,prefix]"}
  - {match: "*.add_routes", scope: "arg[1]"}
routers: [{match: "aiohttp.web.Application", guards: "arg[middlewares]"}]
responses: [json_response, Response]
