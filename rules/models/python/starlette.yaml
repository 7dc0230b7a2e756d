# Starlette, and FastAPI on top of it.
language: python
packages: [starlette, fastapi]
types:
  starlette.Request: ["starlette.requests.{Request,HTTPConnection}", "fastapi.{Request,requests.Request}", "{fastapi,starlette.websockets}.WebSocket"]
  fastapi.Routes: ["fastapi.{FastAPI,APIRouter,routing.APIRouter}"]
  starlette.Templates: ["{starlette,fastapi}.templating.Jinja2Templates"]
sources:
  - match: "starlette.Request.{query_params,path_params,headers,cookies,json,body,form,stream}"
  - match: "starlette.Request.{receive_text,receive_json,receive_bytes,iter_text,iter_json}"
  - {match: starlette.Request.url, kinds: [xss, sql, command, template, path]}
  - annotation: "fastapi.{Query,Path,Body,Form,File,Header,Cookie}"
entrypoints:
  - decorator: "fastapi.Routes.{get,post,put,patch,delete,head,options,api_route,websocket}"
    route: "arg[1,path]"
    method: "arg[methods]"
    taints: "param[*]"
    skips: &injected ["fastapi.{Depends,Security,Response,BackgroundTasks}", starlette.Request, "*.{Session,AsyncSession}"]
  - {call: fastapi.Routes.add_api_route, handler: "arg[2,endpoint]", route: "arg[1,path]", method: "arg[methods]", taints: "param[*]", skips: *injected}
  - call: ["starlette.routing.{Route,WebSocketRoute}", starlette.applications.Starlette.add_route]
    handler: "arg[2,endpoint]"
    names: [get, post, put, patch, delete]
    route: "arg[1,path]"
    method: "arg[methods]"
    params: [starlette.Request]
  - {decorator: starlette.applications.Starlette.route, route: "arg[1,path]", method: "arg[methods]", params: [starlette.Request]}
sinks:
  - {match: "{starlette,fastapi}.responses.HTMLResponse", at: "arg[1,content]", kind: xss}
  - {match: ["{starlette,fastapi}.responses.Response", fastapi.Response], at: "arg[1,content]", kind: xss, when: {media_type: html}}
  - {match: "{starlette,fastapi}.responses.RedirectResponse", at: "arg[1,url]", kind: redirect}
  - {match: "{starlette,fastapi}.responses.FileResponse", at: "arg[1,path]", kind: path}
renders:
  - {match: starlette.Templates.TemplateResponse, template: "arg[1,name]", context: "arg[2,context]"}
  - {match: starlette.Templates.TemplateResponse, template: "arg[2]", context: "arg[3,context]"}
examples:
  - |
    from fastapi import Depends, FastAPI, Request
    from fastapi.responses import FileResponse, HTMLResponse
    app = FastAPI()

    @app.get("/files/{name}")
    async def download(name: str, page: int, request: Request, folder=Depends(lambda: "/srv")):
        FileResponse(f"{folder}/{page}")  # clean
        HTMLResponse(request.query_params["title"])  # flow: xss
        return FileResponse(f"{folder}/{name}")  # flow: path
