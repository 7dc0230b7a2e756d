packages: [net/http]
frameworks: {github.com/go-chi: chi, github.com/gorilla: gorilla, github.com/julienschmidt: httprouter, net/http: net/http}
modifiers: [{match: "*.Methods", method: "arg[*]"}]
wrappers: [{match: net/http.StripPrefix, prefix: "arg[1]"}]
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
examples:
  - code: |
      package main

      import "net/http"

      func gate(next http.Handler) http.Handler {
          return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
              if r.Header.Get("Authorization") == "" {
                  w.WriteHeader(http.StatusUnauthorized)
                  return
              }
              next.ServeHTTP(w, r)
          })
      }

      func page(w http.ResponseWriter, r *http.Request) {}

      func api() http.Handler {
          mux := http.NewServeMux()
          mux.HandleFunc("POST /items", page)
          return gate(mux)
      }

      func main() {
          http.Handle("/api/", http.StripPrefix("/api", api()))
          http.Handle("/stock", gate(http.HandlerFunc(page)))
          http.HandleFunc("/about", page)
      }
    routes:
      - POST /api/items gate
      - ANY /stock gate
      - ANY /about
  - code: |
      package main

      import (
          "net/http"
          "example.org/auth"
          "github.com/go-chi/chi/v5"
          "github.com/gorilla/mux"
      )

      func page(w http.ResponseWriter, r *http.Request) {}

      func main() {
          r := chi.NewRouter()
          r.Get("/about", page)
          r.Route("/shop", func(r chi.Router) {
              r.Use(auth.RequireLogin)
              r.With(auth.AdminOnly).Delete("/{id}", page)
          })
          staff := mux.NewRouter().PathPrefix("/staff").Subrouter()
          staff.Use(auth.AdminOnly)
          staff.HandleFunc("/stock", page).Methods(http.MethodPut, "POST")
      }
    routes:
      - GET /about
      - DELETE /shop/{id} auth.RequireLogin auth.AdminOnly
      - PUT /staff/stock auth.AdminOnly
      - POST /staff/stock auth.AdminOnly
