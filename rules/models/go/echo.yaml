language: go
packages: [github.com/labstack/echo]
types:
  github.com/labstack/echo.Group: [github.com/labstack/echo.Echo, "github.com/labstack/echo.{New,Group.Group}()"]
  net/http.Request: ["github.com/labstack/echo.Context.Request()"]
  net/http.ResponseWriter: ["github.com/labstack/echo.Context.Response()", "github.com/labstack/echo.Context.Response().Writer"]
sources:
  - {match: "github.com/labstack/echo.Context.{Param,ParamValues,QueryParam,QueryParams,QueryString,FormValue,FormParams,MultipartForm,Cookie,Cookies}"}
  - {match: github.com/labstack/echo.Context.Bind, at: "arg[1]"}
entrypoints:
  - {call: "github.com/labstack/echo.Group.{GET,POST,PUT,PATCH,DELETE,HEAD,OPTIONS,Any}", handler: "arg[2]", route: "arg[1]"}
  - {call: github.com/labstack/echo.Group.Add, handler: "arg[3]", route: "arg[2]", method: "arg[1]"}
sinks:
  - {match: "github.com/labstack/echo.Context.{HTML,HTMLBlob}", at: "arg[2]", kind: xss}
  - {match: "github.com/labstack/echo.Context.{File,Attachment,Inline}", kind: path}
  - {match: github.com/labstack/echo.Context.Redirect, at: "arg[2]", kind: redirect}
examples:
  - |
    package main
    import "github.com/labstack/echo/v4"
    func greet(c echo.Context) error {
      c.String(200, c.QueryParam("name")) // clean
      return c.HTML(200, "<p>"+c.QueryParam("name")) // flow: xss
    }
