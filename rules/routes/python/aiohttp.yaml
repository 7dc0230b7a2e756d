packages: [aiohttp]
needs_csrf: true
mounts:
  - {match: "*.add_subapp", router: "arg[2,subapp]", prefix: "arg[1,prefix]"}
  - {match: "*.add_routes", scope: "arg[1]"}
routers: [{match: "aiohttp.web.Application", guards: "arg[middlewares]"}]
responses: [json_response, Response]
examples:
  - code: |
      from aiohttp import web
      from .auth import login_middleware

      async def stock(request): ...
      async def cart(request): ...

      staff = web.Application(middlewares=[login_middleware])
      staff.router.add_route("PUT", "/stock", stock)
      staff.add_routes([web.get("/cart", cart)])
      web.Application().add_subapp("/staff", staff)
    routes:
      - PUT /staff/stock login_middleware
      - GET /staff/cart login_middleware
