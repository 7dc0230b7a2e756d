language: python
packages: [twisted, klein]
entrypoints:
  - {base: twisted.web.resource.Resource, names: [render, render_GET, render_POST, render_PUT], params: [twisted.Request], returns: xss}
  - {base: twisted.web.resource.Resource, names: [getChild], params: ["", twisted.Request], taints: "param[1]"}
  - {base: "twisted.{internet.protocol.Protocol,protocols.basic.LineReceiver}", names: [dataReceived, lineReceived], taints: "param[1]"}
  - {decorator: "klein.{route,Klein.route}", route: "arg[1]", method: "arg[methods]", params: [twisted.Request], taints: "param[2..]", returns: xss}
  - {shape: [request], params: [twisted.Request]}
sources:
  - match: "twisted.Request.{args,uri,path,postpath,content,getHeader,getCookie,requestHeaders}"
sinks:
  - {match: twisted.Request.write, kind: xss, unless_near: "application/json|text/plain"}
  - {match: [twisted.Request.redirect, twisted.web.util.redirectTo], kind: redirect}
  - {match: ["twisted.python.filepath.FilePath", twisted.web.static.File], kind: path}
  - {match: "twisted.web.client.Agent.request", at: "arg[2,uri]", kind: ssrf}
examples:
  - |
    import html
    from twisted.web.resource import Resource

    class Greet(Resource):
        def render_GET(self, request):
            request.write(html.escape(request.args[b"name"][0]))  # clean
            return b"<p>" + request.args[b"name"][0]  # flow: xss
