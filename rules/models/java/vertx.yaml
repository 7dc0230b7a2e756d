language: java
packages: [io.vertx]
types:
  io.vertx.core.Vertx: ["io.vertx.core.Vertx.vertx()", "io.vertx.ext.web.RoutingContext.vertx()", io.vertx.core.AbstractVerticle.vertx]
  io.vertx.core.file.FileSystem: ["io.vertx.core.Vertx.fileSystem()"]
  io.vertx.ext.web.Router: ["io.vertx.ext.web.Router.router()"]
  io.vertx.ext.web.Route: ["io.vertx.ext.web.Router.{route,get,post,put,patch,delete}()", "io.vertx.ext.web.Route.{handler,produces,consumes,method,path}()"]
  io.vertx.ext.web.RoutingContext: ["io.vertx.ext.web.Route.{handler,blockingHandler}.param[1]"]
  io.vertx.core.http.HttpServerRequest: ["io.vertx.ext.web.RoutingContext.request()", "io.vertx.core.Vertx.createHttpServer().requestHandler.param[1]"]
  io.vertx.core.http.HttpServerResponse:
    - "io.vertx.{ext.web.RoutingContext,core.http.HttpServerRequest}.response()"
    - "io.vertx.core.http.HttpServerResponse.{putHeader,setStatusCode,setChunked}()"
sources:
  - {match: "io.vertx.core.http.HttpServerRequest.{getParam,params,getHeader,headers,getCookie,getFormAttribute,formAttributes,path,query,uri,body}"}
  - {match: "io.vertx.core.http.HttpServerRequest.{bodyHandler,handler}", at: "arg[1].param[1]"}
  - {match: "io.vertx.ext.web.RoutingContext.{pathParam,pathParams,queryParam,queryParams,body,getBody,getBodyAsString,getBodyAsJson,getBodyAsJsonArray,getCookie}"}
  - {match: "io.vertx.ext.web.RoutingContext.{normalizedPath,normalisedPath}"}
  - {match: ["io.vertx.ext.web.FileUpload.fileName", "io.vertx.core.http.HttpServerFileUpload.filename"]}
entrypoints:
  - {call: "io.vertx.ext.web.Route.{handler,blockingHandler}", handler: "arg[1]", names: [handle], route: "self.arg[1]"}
sinks:
  - {match: "io.vertx.core.http.HttpServerResponse.{end,write,send}", kind: xss, confidence: medium, unless_near: '(?i)json|text/plain'}
  - {match: io.vertx.core.http.HttpServerResponse.sendFile, kind: path}
  - {match: io.vertx.core.http.HttpServerResponse.putHeader, at: "arg[2]", kind: redirect, when: {"arg[1]": '(?i)location$'}}
  - {match: io.vertx.ext.web.RoutingContext.redirect, kind: redirect}
  - {match: "io.vertx.core.file.FileSystem.{open,readFile,writeFile,delete,deleteRecursive,readDir,mkdirs,copy,move,openBlocking,readFileBlocking,writeFileBlocking,deleteBlocking}", kind: path}
  - {match: "io.vertx.ext.web.client.WebClient.{getAbs,postAbs,putAbs,deleteAbs,patchAbs}", kind: ssrf}
  - {match: "io.vertx.{sqlclient.SqlClient,sqlclient.Pool,sqlclient.SqlConnection,pgclient.PgPool,mysqlclient.MySQLPool,ext.sql.SQLConnection,ext.jdbc.JDBCClient}.{query,preparedQuery,prepare,update,execute}", kind: sql}
examples:
  - |
    import io.vertx.ext.web.Router;
    class Files {
      void mount(Router router) {
        router.get("/files/:name").handler(context -> {
          context.response().sendFile("files/" + context.pathParam("name")); // flow: path
          context.response().sendFile("files/index.html"); // clean
        });
      }
    }
