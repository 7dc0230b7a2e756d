language: python
packages: [cherrypy]
sources:
  - match: "cherrypy.request.{params,json,body,headers,cookie,query_string}"
entrypoints:
  - {decorator: cherrypy.expose, taints: "param[*]", returns: xss}
sinks:
  - {match: cherrypy.HTTPRedirect, kind: redirect}
  - {match: "cherrypy.lib.static.{serve_file,serve_download}", kind: path}
examples:
  - |
    import cherrypy

    class Site:
        @cherrypy.expose
        def greet(self, name):
            return "<p>" + name  # flow: xss

        def heading(self, name):
            return "<h1>" + name  # clean
