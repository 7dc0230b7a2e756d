packages: [github.com/gin-gonic/gin]
needs_csrf: true
groups: [{match: github.com/gin-gonic/gin.RouterGroup.Group, prefix: "arg[1]", guards: "arg[2..]"}]
middleware: [{match: github.com/gin-gonic/gin.RouterGroup.Use, guards: "arg[*]", ordered: true}]
