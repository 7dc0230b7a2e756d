language: python
packages: [aiohttp, aiohttp_jinja2]
types:
  aiohttp.web.Request: ["aiohttp.web_request.{Request,BaseRequest}", aiohttp.web.BaseRequest, aiohttp.web.View.request]
  aiohttp.web.UrlDispatcher: [aiohttp.web.Application.router]
sources:
  - match: "aiohttp.web.Request.{query,query_string,match_info,post,json,text,read,content,multipart,headers,cookies,rel_url}"
  - {match: "aiohttp.web.Request.{path,path_qs,raw_path,url}", kinds: [sql, command, code, template, xss, path]}
entrypoints:
  - call: ["aiohttp.web.UrlDispatcher.add_{get,post,put,patch,delete,head,view}", "aiohttp.web.{get,post,put,patch,delete,head,view}"]
    handler: "arg[2,handler]"
    names: &verbs [get, post, put, patch, delete]
    route: "arg[1,path]"
    params: [aiohttp.web.Request]
  - call: [aiohttp.web.UrlDispatcher.add_route, aiohttp.web.route]
    handler: "arg[3,handler]"
    names: *verbs
    route: "arg[2,path]"
    method: "arg[1,method]"
    params: [aiohttp.web.Request]
  - {decorator: "aiohttp.web.RouteTableDef.{get,post,put,patch,delete,head}", route: "arg[1,path]", params: [aiohttp.web.Request]}
  - {shape: [request], params: [aiohttp.web.Request]}
sinks:
  - {match: aiohttp.web.Response, at: "arg[text,body]", kind: xss, when: {content_type: html}}
  - {match: "aiohttp.{web,web_exceptions}.HTTP{Found,SeeOther,MovedPermanently,TemporaryRedirect,PermanentRedirect}", at: "arg[1,location]", kind: redirect}
  - {match: aiohttp.web.FileResponse, at: "arg[1,path]", kind: path}
  - {match: "aiohttp.ClientSession.{get,post,put,patch,delete,head,options,ws_connect}", at: "arg[1,url]", kind: ssrf}
  - {match: "aiohttp.{request,ClientSession.request}", at: "arg[2,url]", kind: ssrf}
renders:
  - {match: aiohttp_jinja2.template, template: "arg[1]", context: []}
  - {match: aiohttp_jinja2.render_template, template: "arg[1]", context: "arg[3,context]"}
examples:
  - |
    from aiohttp import ClientSession, web

    async def proxy(request):
        async with ClientSession() as session:
            await session.get(request.query["url"])  # flow: ssrf
            await session.get("https://example.com/?q=" + request.query["q"])  # clean
        form = await request.post()
        raise web.HTTPFound(form["next"])  # flow: redirect

    web.Application().router.add_post("/proxy", proxy)
