packages: [github.com/gofiber/fiber]
needs_csrf: true
optional_slash: true
groups:
  - {match: github.com/gofiber/fiber.Router.Group, prefix: "arg[1]", guards: "arg[2..]"}
  - {match: github.com/gofiber/fiber.Router.Route, prefix: "arg[1]", scope: "arg[2]"}
mounts: [{match: github.com/gofiber/fiber.Router.Mount, prefix: "arg[1]", router: "arg[2]"}]
middleware: [{match: github.com/gofiber/fiber.Router.Use, path: "arg[1]", guards: "arg[*]", ordered: true}]
examples:
  - code: |
      package main

      import (
          "example.org/auth"
          "github.com/gofiber/fiber/v2"
      )

      func page(c *fiber.Ctx) error { return nil }

      func main() {
          app := fiber.New()
          app.Use("/staff", auth.Protected())
          app.Group("/staff").Put("/stock", page)
          app.Get("/about", page)
      }
    routes:
      - PUT /staff/stock auth.Protected
      - GET /about
