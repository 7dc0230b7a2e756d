language: python
packages: [pyramid, webob]
types:
  webob.Request: [pyramid.request.Request, webob.request.Request]
sources:
  - match: "webob.Request.{params,GET,POST,matchdict,json,json_body,body,text,cookies,headers,query_string,path_qs,subpath}"
entrypoints:
  - {decorator: pyramid.view.view_config, route: "arg[route_name]", method: "arg[request_method]", params: [webob.Request]}
  - {call: pyramid.config.Configurator.add_view, handler: "arg[1,view]", route: "arg[route_name]", method: "arg[request_method]", params: [webob.Request]}
  - {shape: [request], params: [webob.Request]}
sinks:
  - {match: [pyramid.response.Response, webob.Response], at: "arg[1,body,text]", kind: xss, unless: {content_type: "^(?!text/html)"}}
  - {match: "{pyramid.httpexceptions,webob.exc}.HTTP{Found,SeeOther,MovedPermanently}", at: "arg[1,location]", kind: redirect}
  - {match: pyramid.response.FileResponse, at: "arg[1,path]", kind: path}
examples:
  - |
    from pyramid.response import Response
    from pyramid.view import view_config

    @view_config(route_name="hello")
    def hello(request):
        Response(request.params["name"], content_type="text/plain")  # clean
        return Response("<p>%s</p>" % request.matchdict["name"])  # flow: xss
