language: python
packages: [http, BaseHTTPServer, SimpleHTTPServer, socketserver, SocketServer, wsgiref]
types:
  http.server.Handler:
    - "http.server.{BaseHTTPRequestHandler,SimpleHTTPRequestHandler,CGIHTTPRequestHandler}"
    - "{BaseHTTPServer.BaseHTTPRequestHandler,SimpleHTTPServer.SimpleHTTPRequestHandler}"
sources:
  - match: "http.server.Handler.{path,headers,rfile,requestline}"
  - match: "{socketserver,SocketServer}.StreamRequestHandler.rfile"
  - match: "{socketserver,SocketServer}.BaseRequestHandler.request.recv"
entrypoints:
  - {base: http.server.Handler, names: [do_GET, do_POST, do_PUT, do_PATCH, do_DELETE, do_HEAD]}
sinks:
  - {match: http.server.Handler.wfile.write, kind: xss, unless_near: "application/json|text/plain"}
  - {match: http.server.Handler.send_header, at: "arg[*]", kind: header}
  - {match: http.server.Handler.send_header, at: "arg[2]", kind: redirect, when: {"arg[1]": "(?i)^location$"}}
sanitizers:
  - {match: http.server.Handler.translate_path, clears: [path]}
examples:
  - |
    from http.server import BaseHTTPRequestHandler

    class Files(BaseHTTPRequestHandler):
        def do_GET(self):
            open("." + self.path)  # flow: path
            self.wfile.write(f"<p>{self.path}</p>".encode())  # flow: xss
            self.wfile.write(b"<p>Done</p>")  # clean
