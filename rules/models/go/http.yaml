# net/http, and the routers that keep its handlers: chi, gorilla and httprouter.
language: go
packages: [net, github.com/gin-gonic, github.com/labstack, github.com/beego, github.com/astaxie, html/template, text/template, github.com/go-chi, github.com/gorilla, github.com/julienschmidt/httprouter, nhooyr.io/websocket, github.com/coder/websocket]
types:
  net/http.ServeMux: ["net/http.NewServeMux()", net/http.DefaultServeMux]
  net/http.Client: [net/http.DefaultClient]
  net/http.Request: ["net/http.Request.{WithContext,Clone}()"]
  net/url.URL: ["net/url.{Parse,ParseRequestURI}()"]
  github.com/go-chi/chi.Router: [github.com/go-chi/chi.Mux, "github.com/go-chi/chi.{NewRouter,NewMux}()", "github.com/go-chi/chi.Router.{With,Group,Route}()"]
  github.com/gorilla/mux.Router: ["github.com/gorilla/mux.NewRouter()", "github.com/gorilla/mux.Router.{StrictSlash,PathPrefix().Subrouter,NewRoute().Subrouter}()"]
  github.com/julienschmidt/httprouter.Router: ["github.com/julienschmidt/httprouter.New()"]
  github.com/gorilla/websocket.Conn: ["github.com/gorilla/websocket.Upgrader.Upgrade()"]
  html/template.Template: ["html/template.{New,Must}()", "html/template.Template.{New,Funcs,Delims,Option,Parse}()"]
  text/template.Template: ["text/template.{New,Must,ParseFiles,ParseGlob,ParseFS}()", "text/template.Template.{New,Funcs,Delims,Option,Parse}()"]
sources:
  - {match: "net/http.Request.{Body,Form,PostForm,MultipartForm.Value,FormValue,PostFormValue,Header,MultipartReader,PathValue,Cookie,Cookies,Referer,UserAgent,BasicAuth}"}
  - {match: "net/http.Request.URL.{Query,RawQuery,Fragment}"}
  # The request's own path and host lead back to this site.
  - match: ["net/http.Request.URL.{Path,RawPath,EscapedPath,String,RequestURI}", net/http.Request.RequestURI]
    kinds: [path, xss, sql, nosql, command, argument, code, template, ldap, xpath]
  - {match: net/http.Request.Host, kinds: [sql, command, code, template]}
  # The multipart reader keeps only the last component of an uploaded file's name.
  - match:
      - "{net/http.Request,github.com/gin-gonic/gin.Context,github.com/labstack/echo.Context}.FormFile"
      - "github.com/beego/beego/server/web.Controller.{GetFile,GetFiles}"
      - mime/multipart.FileHeader.Filename
    kinds: [xss, sql, nosql, command, argument, code, template, xxe, ssrf]
  - {match: ["github.com/go-chi/chi.{URLParam,URLParamFromCtx}", github.com/gorilla/mux.Vars, github.com/julienschmidt/httprouter.Params.ByName, github.com/julienschmidt/httprouter.ParamsFromContext]}
  - {match: "github.com/gorilla/websocket.Conn.{ReadMessage,NextReader}"}
  - {match: github.com/gorilla/websocket.Conn.ReadJSON, at: "arg[1]"}
  - {match: "github.com/go-chi/render.{Bind,Decode,DecodeJSON}", at: "arg[2]"}
  - {match: "net.{Listener,Listen()}.Accept"}
entrypoints:
  - {call: ["net/http.{Handle,HandleFunc}", "{net/http.ServeMux,github.com/gorilla/mux.Router,github.com/go-chi/chi.Router}.{Handle,HandleFunc}"], handler: "arg[2]", names: [ServeHTTP], route: "arg[1]"}
  - {call: "github.com/go-chi/chi.Router.{Get,Post,Put,Patch,Delete,Head,Options}", handler: "arg[2]", route: "arg[1]"}
  - {call: "github.com/go-chi/chi.Router.{Method,MethodFunc}", handler: "arg[3]", names: [ServeHTTP], route: "arg[2]", method: "arg[1]"}
  - {call: "github.com/julienschmidt/httprouter.Router.{GET,POST,PUT,PATCH,DELETE,HEAD,OPTIONS}", handler: "arg[2]", route: "arg[1]"}
  - {call: "github.com/julienschmidt/httprouter.Router.{Handle,Handler,HandlerFunc}", handler: "arg[3]", names: [ServeHTTP], route: "arg[2]", method: "arg[1]"}
wrappers: [net/http.HandlerFunc]
sinks:
  - match: net/http.ResponseWriter.Write
    kind: xss
    confidence: medium
    unless_near: &not_html '(?i)Content-?Type"?\s*,[^\n]*(json|plain|octet|csv|xml|image|javascript|protobuf|event-stream)|attachment|nosniff'
  - {match: ["fmt.{Fprintf,Fprint,Fprintln}", io.WriteString], at: "arg[2..]", kind: xss, when: {"arg[1]": &response 'ResponseWriter'}, unless_near: *not_html}
  - {match: "text/template.Template.{Execute,ExecuteTemplate}", at: "arg[-1].**", kind: xss, when: {"arg[1]": *response}, unless_near: *not_html}
  - {match: "html/template.{HTML,HTMLAttr,JS,JSStr}", kind: xss}
  - {match: "{html,text}/template.Template.Parse", kind: template}
  - {match: net/http.Redirect, at: "arg[3]", kind: redirect}
  - {match: "net/http.ResponseWriter.Header().{Set,Add}", at: "arg[2]", kind: redirect, when: {"arg[1]": '(?i)^location$'}}
  - {match: net/http.ServeFile, at: "arg[3]", kind: path}
  - {match: ["net/http.{Get,Head,Post,PostForm}", "net/http.Client.{Get,Head,Post,PostForm}", net/http/httputil.NewSingleHostReverseProxy, "github.com/gorilla/websocket.{Dialer,DefaultDialer}.Dial"], kind: ssrf}
  - {match: [net/http.NewRequest, "net.{Dial,DialTimeout}", net.Dialer.Dial], at: "arg[2]", kind: ssrf}
  - {match: [net/http.NewRequestWithContext], at: "arg[3]", kind: ssrf}
  - {match: net/smtp.SendMail, at: "arg[5]", kind: header, confidence: low}
parts:
  - {match: "net/url.URL.{Host,Hostname}", clears: [ssrf, redirect]}
conversions: ["net/url.{Parse,ParseRequestURI}"]
propagators:
  - {match: ["net/http.Request.{Context,Method,RemoteAddr}", "net/http.Client.Do"]}
  - {match: "net/url.URL.{Query,EscapedPath,RequestURI}", from: self}
  - {match: net/url.ParseQuery, from: "arg[1]"}
  - {match: net/url.URL.String, from: [self.Scheme, self.Host], text: true}
  - {match: "net/url.{JoinPath,URL.JoinPath}", from: [self, "arg[*]"], text: true, template: "arg[1]"}
  - {match: "github.com/gorilla/schema.{Decoder,NewDecoder()}.Decode", from: "arg[2]", to: "arg[1]", text: true}
  - {match: "text/template.Template.{Execute,ExecuteTemplate}", from: "arg[-1]", to: "arg[1]", text: true}
examples:
  - |
    package main
    import ("fmt"; "html"; "net/http"; "net/url"; "github.com/go-chi/chi/v5")
    func greet(w http.ResponseWriter, r *http.Request) {
      name := r.URL.Query().Get("name")
      fmt.Fprintf(w, "<p>%s", name) // flow: xss
      fmt.Fprintf(w, "<p>%s", html.EscapeString(name)) // clean
      http.Redirect(w, r, name, http.StatusFound) // flow: redirect
      http.Redirect(w, r, "/people/"+name, http.StatusFound) // clean
      http.ServeFile(w, r, "files/"+chi.URLParam(r, "file")) // flow: path
      http.Get(r.Header.Get("X-Callback")) // flow: ssrf
      target, _ := url.Parse(name)
      if target.Host == "example.com" {
        http.Get(target.String()) // clean
      }
    }
    func echo(w http.ResponseWriter, r *http.Request) {
      w.Header().Set("Content-Type", "application/json")
      w.Write([]byte(r.FormValue("text"))) // clean
    }
