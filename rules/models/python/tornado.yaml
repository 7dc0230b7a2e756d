language: python
packages: [tornado, jupyter_server, notebook, jupyterhub]
types:
  tornado.web.RequestHandler:
    - tornado.websocket.WebSocketHandler
    - "{jupyter_server,notebook}.base.handlers.{JupyterHandler,APIHandler,IPythonHandler,AuthenticatedHandler}"
    - jupyterhub.handlers.BaseHandler
sources:
  - match: "tornado.web.RequestHandler.get_{json_body,argument,arguments,query_argument,query_arguments,body_argument,body_arguments,cookie}"
  - match: "tornado.web.RequestHandler.request.{arguments,query_arguments,body_arguments,body,files,headers,query,uri,path}"
entrypoints:
  - {base: tornado.web.RequestHandler, names: [get, post, put, patch, delete, head, on_message], taints: "param[*]"}
sinks:
  - {match: "tornado.web.RequestHandler.{write,finish}", at: "arg[1]!", kind: xss, unless_near: "application/json|json\\.dumps|json_encode"}
  - {match: tornado.web.RequestHandler.redirect, at: "arg[1,url]", kind: redirect}
  - {match: tornado.template.Template, kind: template}
  - {match: "tornado.httpclient.{HTTPClient,AsyncHTTPClient}.fetch", kind: ssrf}
renders:
  - {match: "tornado.web.RequestHandler.{render,render_string}", context: []}
sanitizers:
  - {match: tornado.escape.xhtml_escape, clears: [xss]}
  - {match: tornado.escape.url_escape, clears: [xss, redirect, ssrf, path]}
examples:
  - |
    import tornado.escape, tornado.web

    class Greet(tornado.web.RequestHandler):
        def get(self, name):
            self.write("<p>" + name)  # flow: xss
            self.write(tornado.escape.xhtml_escape(name))  # clean
            self.redirect(self.get_argument("next"))  # flow: redirect
