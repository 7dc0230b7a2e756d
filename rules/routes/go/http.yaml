packages: [net/http]
frameworks: {github.com/go-chi: chi, github.com/gorilla: gorilla, github.com/julienschmidt: httprouter, net/http: net/http}
modifiers: [{match: "*.Methods", method: "arg[*]"}]
routers: [{match: net/http.StripPrefix, prefix: "arg[1]"}]
groups:
  - {match: "github.com/gorilla/mux.Router.{PathPrefix,NewRoute}", prefix: "arg[1]"}
  - {match: github.com/go-chi/chi.Router.Route, prefix: "arg[1]", scope: "arg[2]"}
  - {match: github.com/go-chi/chi.Router.Group, scope: "arg[1]"}
  - {match: github.com/go-chi/chi.Router.With, guards: "arg[*]"}
mounts:
  # A ServeMux hands on the whole path, so only StripPrefix adds a prefix.
  - {match: "net/http.{,ServeMux.}{Handle,HandleFunc}", router: "arg[2]"}
  - {match: "net/http.{ListenAndServe,ListenAndServeTLS,Serve}", router: "arg[-1]"}
  - {match: github.com/go-chi/chi.Router.Mount, prefix: "arg[1]", router: "arg[2]"}
middleware: [{match: "{github.com/go-chi/chi,github.com/gorilla/mux}.Router.Use", guards: "arg[*]"}]
lookups: [First, Take, FindByID, GetByID]
responses: [Error, Write, Fprint, Fprintf, JSON, String, Encode]
