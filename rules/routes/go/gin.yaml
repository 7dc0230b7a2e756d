packages: [github.com/gin-gonic/gin]
needs_csrf: true
groups: [{match: github.com/gin-gonic/gin.RouterGroup.Group, prefix: "arg[1]", guards: "arg[2..]"}]
middleware: [{match: github.com/gin-gonic/gin.RouterGroup.Use, guards: "arg[*]", ordered: true}]
examples:
  - code: |
      package main

      import (
          "example.org/auth"
          "github.com/gin-gonic/gin"
      )

      func page(c *gin.Context) {}

      func shop(group *gin.RouterGroup) {
          group.DELETE("/:id", auth.RequireRole("clerk"), page)
      }

      func main() {
          v1 := gin.Default().Group("/v1")
          v1.GET("/about", page)
          v1.Use(auth.JWT())
          shop(v1.Group("/shop"))
      }
    routes:
      - GET /v1/about
      - DELETE /v1/shop/:id auth.JWT auth.RequireRole(clerk)
