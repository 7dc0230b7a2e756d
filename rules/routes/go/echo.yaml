packages: [github.com/labstack/echo]
needs_csrf: true
groups: [{match: github.com/labstack/echo.Group.Group, prefix: "arg[1]", guards: "arg[2..]"}]
middleware: [{match: github.com/labstack/echo.Group.Use, guards: "arg[*]"}]
examples:
  - code: |
      package main

      import (
          "github.com/labstack/echo/v4"
          "github.com/labstack/echo/v4/middleware"
      )

      func page(c echo.Context) error { return nil }

      func main() {
          e := echo.New()
          e.Use(middleware.Logger())
          e.GET("/me", page, middleware.KeyAuth(nil))
          e.Group("/staff", middleware.BasicAuth(nil)).PUT("/stock", page)
      }
    routes:
      - GET /me middleware.KeyAuth
      - PUT /staff/stock middleware.BasicAuth
