# Fiber, and fasthttp under it.
language: go
packages: [github.com/gofiber/fiber, github.com/valyala/fasthttp]
types:
  github.com/gofiber/fiber.Router: [github.com/gofiber/fiber.App, "github.com/gofiber/fiber.{New,Router.Group}()"]
sources:
  - {match: "github.com/gofiber/fiber.Ctx.{Params,AllParams,Query,Queries,FormValue,FormFile,MultipartForm,Body,BodyRaw,Cookies,Get,GetReqHeaders,Path,OriginalURL}"}
  - {match: ["github.com/gofiber/fiber.Ctx.{BodyParser,QueryParser,ParamsParser,ReqHeaderParser,CookieParser}", "github.com/gofiber/fiber.Ctx.Bind().{Body,JSON,Form,Query,URI,Header}"], at: "arg[1]"}
  - {match: ["github.com/valyala/fasthttp.RequestCtx.{QueryArgs,PostArgs,PostBody,FormValue,FormFile,Path,UserValue,Referer,UserAgent}", "github.com/valyala/fasthttp.RequestCtx.Request.{Body,Header.Peek,Header.Cookie}"]}
entrypoints:
  - {call: "github.com/gofiber/fiber.Router.{Get,Post,Put,Patch,Delete,Head,Options,All}", handler: "arg[-1]", route: "arg[1]"}
sinks:
  - {match: ["github.com/gofiber/fiber.Ctx.{SendFile,Download}", github.com/valyala/fasthttp.RequestCtx.SendFile], kind: path}
  - {match: [github.com/gofiber/fiber.Ctx.SaveFile, "github.com/valyala/fasthttp.{ServeFile,SaveMultipartFile}"], at: "arg[2]", kind: path}
  - {match: ["github.com/gofiber/fiber.Ctx.{Redirect,Redirect().To}", github.com/valyala/fasthttp.RequestCtx.Redirect], kind: redirect}
  # Both send plain text unless the handler says otherwise.
  - {match: ["github.com/gofiber/fiber.Ctx.{Send,SendString,WriteString}", "github.com/valyala/fasthttp.RequestCtx.{Write,WriteString,SetBody,SetBodyString}"], kind: xss, unless_near: '(?is)\A(?!.*html)'}
  - {match: ["github.com/gofiber/fiber.{Get,Post}", "github.com/valyala/fasthttp.{Request,AcquireRequest()}.SetRequestURI"], kind: ssrf}
  - {match: ["github.com/valyala/fasthttp.{Get,Post}", "github.com/gofiber/fiber/middleware/proxy.Do"], at: "arg[2]", kind: ssrf}
examples:
  - |
    package main
    import "github.com/gofiber/fiber/v2"
    func download(c *fiber.Ctx) error {
      c.SendString(c.Params("name")) // clean
      return c.SendFile("files/" + c.Params("name")) // flow: path
    }
