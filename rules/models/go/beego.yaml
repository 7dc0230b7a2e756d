language: go
packages: [github.com/beego/beego, github.com/astaxie/beego]
types:
  github.com/beego/beego/server/web: [github.com/astaxie/beego, github.com/beego/beego]
  github.com/beego/beego/server/web/context.Context: ["github.com/{astaxie,beego}/beego/context.Context", github.com/beego/beego/server/web.Controller.Ctx]
  github.com/beego/beego/client/orm: ["github.com/{astaxie,beego}/beego/orm"]
  github.com/beego/beego/client/orm.Ormer: ["github.com/beego/beego/client/orm.NewOrm()"]
  net/http.Request: [github.com/beego/beego/server/web/context.Context.Request]
  net/http.ResponseWriter: [github.com/beego/beego/server/web/context.Context.ResponseWriter]
sources:
  - {match: "github.com/beego/beego/server/web.Controller.{GetString,GetStrings,Input}"}
  - {match: "github.com/beego/beego/server/web/context.Context.{GetCookie,Input.Param,Input.Params,Input.Query,Input.Header,Input.Cookie,Input.RequestBody,Input.Referer,Input.Refer,Input.UserAgent,Input.URI}"}
  - {match: ["github.com/beego/beego/server/web.Controller.{ParseForm,Bind,BindJSON,BindXML,BindForm}", "github.com/beego/beego/server/web/context.Context.{Input.Bind,BindJSON,BindForm}"], at: "arg[1]"}
entrypoints:
  - {call: "github.com/beego/beego/server/web.{Router,NSRouter}", handler: "arg[2]", names: [Get, Post, Put, Patch, Delete], route: "arg[1]"}
  - {call: "github.com/beego/beego/server/web.{Get,Post,Put,Patch,Delete,Any}", handler: "arg[2]", route: "arg[1]"}
sinks:
  - {match: ["github.com/beego/beego/server/web/context.Context.{WriteString,Output.Body}", github.com/beego/beego/server/web.Str2html], kind: xss, confidence: medium}
  - {match: github.com/beego/beego/server/web.Controller.Redirect, kind: redirect}
  - {match: github.com/beego/beego/server/web/context.Context.Redirect, at: "arg[2]", kind: redirect}
  - {match: github.com/beego/beego/server/web/context.Context.Output.Download, kind: path}
  - {match: github.com/beego/beego/server/web.Controller.SaveToFile, at: "arg[2]", kind: path}
  - {match: github.com/beego/beego/client/orm.Ormer.Raw, kind: sql}
  - {match: "github.com/{beego/beego/client,astaxie/beego}/httplib.{Get,Post,Put,Delete,Head}", kind: ssrf}
sanitizers:
  - {match: github.com/beego/beego/server/web.Htmlquote, clears: [xss]}
exits: ["github.com/beego/beego/server/web.Controller.{Abort,CustomAbort,StopRun}"]
examples:
  - |
    package main
    import ("os"; beego "github.com/beego/beego/v2/server/web")
    type Files struct{ beego.Controller }
    func (c *Files) Get() {
      os.ReadFile(c.GetString("name")) // flow: path
      os.ReadFile(c.Ctx.Input.Param(":name")) // flow: path
      os.ReadFile("index.html") // clean
    }
