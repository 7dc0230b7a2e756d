packages: [github.com/gofiber/fiber]
needs_csrf: true
optional_slash: true
groups:
  - {match: github.com/gofiber/fiber.Router.Group, prefix: "arg[1]", guards: "arg[2..]"}
  - {match: github.com/gofiber/fiber.Router.Route, prefix: "arg[1]", scope: "arg[2]"}
mounts: [{match: github.com/gofiber/fiber.Router.Mount, prefix: "arg[1]", router: "arg[2]"}]
middleware: [{match: github.com/gofiber/fiber.Router.Use, path: "arg[1]", guards: "arg[*]", ordered: true}]
