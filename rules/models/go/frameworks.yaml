# Iris, Macaron, go-restful, Hertz, GoFrame, Revel, Buffalo, go-zero and AWS Lambda.
language: go
packages: [github.com/kataras/iris, gopkg.in/macaron, github.com/emicklei/go-restful, github.com/cloudwego/hertz, github.com/gogf/gf, github.com/revel/revel, github.com/gobuffalo/buffalo, github.com/zeromicro/go-zero, github.com/aws/aws-lambda-go]
types:
  github.com/kataras/iris.Context: [github.com/kataras/iris/context.Context]
  net/http.Request:
    - "github.com/{kataras/iris,gobuffalo/buffalo}.Context.Request()"
    - "{github.com/emicklei/go-restful.Request.Request,gopkg.in/macaron.Context.Req,github.com/gogf/gf/net/ghttp.Request}"
sources:
  - match:
      - "github.com/kataras/iris.Context.{URLParam,URLParamDefault,URLParams,Params,FormValue,FormValues,PostValue,GetHeader,GetCookie,GetBody,FormFile}"
      - "gopkg.in/macaron.Context.{Params,Query,QueryTrim,QueryStrings,GetCookie,GetFile}"
      - "github.com/emicklei/go-restful.Request.{PathParameter,PathParameters,QueryParameter,QueryParameters,HeaderParameter,BodyParameter}"
      - "github.com/cloudwego/hertz/pkg/app.RequestContext.{Param,Query,DefaultQuery,PostForm,FormValue,FormFile,GetHeader,Cookie,Body}"
      - "github.com/gogf/gf/net/ghttp.Request.{Get,GetQuery,GetForm,GetRouter,GetBody,GetBodyString,GetHeader,GetUploadFile}"
      - github.com/revel/revel.Controller.Params
      - "github.com/gobuffalo/buffalo.Context.{Param,Params}"
      - "github.com/aws/aws-lambda-go/events.{APIGatewayProxyRequest,APIGatewayV2HTTPRequest}.{Body,Headers,PathParameters,QueryStringParameters}"
  - match:
      - "github.com/kataras/iris.Context.{ReadJSON,ReadForm,ReadQuery,ReadXML,ReadBody}"
      - github.com/emicklei/go-restful.Request.ReadEntity
      - "github.com/cloudwego/hertz/pkg/app.RequestContext.{Bind,BindAndValidate,BindJSON,BindQuery}"
      - github.com/gogf/gf/net/ghttp.Request.Parse
      - github.com/gobuffalo/buffalo.Context.Bind
    at: "arg[1]"
  - {match: "github.com/zeromicro/go-zero/rest/httpx.{Parse,ParseForm,ParseJsonBody,ParsePath}", at: "arg[2]"}
entrypoints:
  - {base: github.com/revel/revel.Controller, taints: "param[*]"}
  - {call: "github.com/kataras/iris.{Application,Party,New(),Default()}.{Get,Post,Put,Patch,Delete}", handler: "arg[-1]", route: "arg[1]"}
  - {call: "gopkg.in/macaron.{Macaron,Classic(),New()}.{Get,Post,Put,Patch,Delete}", handler: "arg[-1]", route: "arg[1]"}
sinks:
  - {match: ["{github.com/kataras/iris.Context,gopkg.in/macaron.Context,github.com/revel/revel.Controller}.Redirect"], kind: redirect}
  - {match: ["github.com/kataras/iris.Context.{ServeFile,SendFile}", gopkg.in/macaron.Context.ServeFile, github.com/revel/revel.Controller.RenderFileName, github.com/cloudwego/hertz/pkg/app.RequestContext.File], kind: path}
  - {match: [github.com/kataras/iris.Context.HTML, github.com/revel/revel.Controller.RenderHTML], at: "arg[*]", kind: xss}
examples:
  - |
    package main
    import "github.com/kataras/iris/v12"
    func greet(c iris.Context) {
      c.HTML("<p>" + c.URLParam("name")) // flow: xss
      c.JSON(c.URLParam("name")) // clean
    }
