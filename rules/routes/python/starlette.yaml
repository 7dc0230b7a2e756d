packages: [starlette, fastapi]
needs_csrf: true
default_method: GET
frameworks: {fastapi: fastapi}
routers: [{match: "fastapi.{FastAPI,APIRouter,routing.APIRouter}", prefix: "arg[prefix]", guards: "arg[dependencies]"}]
mounts:
  - {match: "*.include_router", router: "arg[1,router]", prefix: "arg[prefix]", guards: "arg[dependencies]"}
  - {match: "{fastapi.Routes,starlette.applications.Starlette}.mount", router: "arg[2,app]", prefix: "arg[1,path]"}
  - {match: starlette.routing.Mount, scope: "arg[routes]", prefix: "arg[1,path]", guards: "arg[middleware]"}
middleware:
  - {match: "*.add_middleware", guards: "arg[1]"}
  - {match: fastapi.Routes.middleware}
carriers: [{match: "*.{Depends,Security,Middleware}"}]
checks:
  authentication: ["fastapi.security.{OAuth2PasswordBearer,HTTPBearer,HTTPBasic,APIKeyHeader,APIKeyCookie}", starlette.authentication.requires]
  nothing: ["starlette.middleware.authentication.AuthenticationMiddleware", fastapi.security.OAuth2PasswordRequestForm]
  throttle: [slowapi.Limiter.limit]
lookups: [session.get, db.get, query.get, query.filter, query.filter_by]
responses: [JSONResponse, HTMLResponse, PlainTextResponse, HTTPException]
examples:
  - code: |
      from typing import Annotated
      from fastapi import APIRouter, Depends, FastAPI, HTTPException
      from fastapi.security import HTTPBearer

      scheme = HTTPBearer()
      def get_db(): ...
      def caller(token=Depends(scheme)): ...
      def boss(user=Depends(caller)):
          if not user.is_superuser:
              raise HTTPException(403)
      Caller = Annotated[dict, Depends(caller)]

      items = APIRouter(prefix="/items")
      staff = APIRouter()

      @items.get("/")
      def search(db=Depends(get_db)): ...

      @items.post("/")
      def add(user: Caller): ...

      @items.put("/{key}")
      def change(key: int, user: Annotated[dict, Depends(caller)]): ...

      @items.delete("/{key}", dependencies=[Depends(boss)])
      def remove(key: int): ...

      @staff.get("/stock")
      def stock(): ...

      app = FastAPI()
      app.include_router(items, prefix="/v1")
      app.include_router(staff, prefix="/staff", dependencies=[Depends(boss)])
    routes:
      - GET /v1/items/
      - POST /v1/items/ caller
      - PUT /v1/items/{key} caller
      - DELETE /v1/items/{key} boss
      - GET /staff/stock boss
  - code: |
      from starlette.routing import Mount, Route
      def home(request): ...
      routes = [Mount("/shop", routes=[Route("/home", home)])]
    routes:
      - GET /shop/home
