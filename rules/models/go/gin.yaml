language: go
packages: [github.com/gin-gonic/gin]
types:
  github.com/gin-gonic/gin.RouterGroup: ["github.com/gin-gonic/gin.{Engine,IRouter,IRoutes}", "github.com/gin-gonic/gin.{Default,New}()", "github.com/gin-gonic/gin.RouterGroup.{Group,Use}()"]
  net/http.Request: [github.com/gin-gonic/gin.Context.Request]
  net/http.ResponseWriter: [github.com/gin-gonic/gin.Context.Writer]
sources:
  - match: "github.com/gin-gonic/gin.Context.{Param,Params,Query,DefaultQuery,GetQuery,QueryArray,GetQueryArray,QueryMap,PostForm,DefaultPostForm,GetPostForm,PostFormArray,PostFormMap,GetHeader,Cookie,GetRawData,MultipartForm}"
  - match: "github.com/gin-gonic/gin.Context.{Bind,BindJSON,BindXML,BindYAML,BindQuery,BindUri,BindHeader,BindWith,MustBindWith,ShouldBind,ShouldBindJSON,ShouldBindXML,ShouldBindYAML,ShouldBindQuery,ShouldBindUri,ShouldBindHeader,ShouldBindWith,ShouldBindBodyWith}"
    at: "arg[1]"
entrypoints:
  - {call: "github.com/gin-gonic/gin.RouterGroup.{GET,POST,PUT,PATCH,DELETE,HEAD,OPTIONS,Any}", handler: "arg[-1]", route: "arg[1]"}
  - {call: github.com/gin-gonic/gin.RouterGroup.Handle, handler: "arg[-1]", route: "arg[2]", method: "arg[1]"}
sinks:
  - {match: "github.com/gin-gonic/gin.Context.{File,FileAttachment}", kind: path}
  - {match: github.com/gin-gonic/gin.Context.SaveUploadedFile, at: "arg[2]", kind: path}
  - {match: github.com/gin-gonic/gin.Context.Redirect, at: "arg[2]", kind: redirect}
  - {match: github.com/gin-gonic/gin.Context.Data, at: "arg[3]", kind: xss, when: {"arg[2]": '(?i)html'}}
  - {match: github.com/gin-gonic/gin.Context.Writer.WriteString, kind: xss, confidence: medium}
examples:
  - |
    package main
    import "github.com/gin-gonic/gin"
    type download struct{ Name string }
    func main() {
      gin.Default().POST("/files", func(c *gin.Context) {
        var asked download
        c.ShouldBindJSON(&asked)
        c.File("files/" + asked.Name) // flow: path
        c.Redirect(302, c.Query("next")) // flow: redirect
        c.String(200, c.Query("name")) // clean
      })
    }
