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
