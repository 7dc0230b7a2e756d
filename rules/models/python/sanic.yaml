language: python
packages: [sanic]
types:
  sanic.Request: [sanic.request.Request]
sources:
  - match: "sanic.Request.{args,query_args,form,json,body,files,cookies,headers,query_string,match_info}"
entrypoints:
  - decorator: "sanic.{Sanic,Blueprint}.{route,get,post,put,patch,delete,websocket}"
    route: "arg[1,uri]"
    method: "arg[2,methods]"
    params: [sanic.Request]
    taints: "param[2..]"
  - {call: "sanic.{Sanic,Blueprint}.add_route", handler: "arg[1,handler]", names: [get, post, put, patch, delete], route: "arg[2,uri]", params: [sanic.Request], taints: "param[2..]"}
sinks:
  - {match: "sanic.{,response.}html", kind: xss}
  - {match: "sanic.{,response.}redirect", kind: redirect}
  - {match: "sanic.{,response.}{file,file_stream}", kind: path}
examples:
  - |
    from sanic import Sanic, response
    app = Sanic("shop")

    @app.get("/files/<name>")
    async def files(request, name):
        response.text(name)  # clean
        response.html(request.args.get("title"))  # flow: xss
        return await response.file(name)  # flow: path
