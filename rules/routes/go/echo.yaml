packages: [github.com/labstack/echo]
needs_csrf: true
groups: [{match: github.com/labstack/echo.Group.Group, prefix: "arg[1]", guards: "arg[2..]"}]
middleware: [{match: github.com/labstack/echo.Group.Use, guards: "arg[*]"}]
