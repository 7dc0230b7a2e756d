# Micronaut, Spark, Javalin, Play, Struts, Wicket and Stapler (Jenkins).
language: java
packages: [io.micronaut, spark, io.javalin, play, org.apache.struts, org.apache.struts2, com.opensymphony.xwork2, org.apache.wicket, org.kohsuke.stapler, hudson, jenkins]
types:
  spark.Request: ["spark.Spark.{get,post,put,patch,delete,before,after}.param[1]"]
  spark.Response: ["spark.Spark.{get,post,put,patch,delete,before,after}.param[2]"]
  io.javalin.Javalin: ["io.javalin.Javalin.{create,start,get,post,put,patch,delete}()"]
  io.javalin.http.Context: ["io.javalin.{Javalin,apibuilder.ApiBuilder}.{get,post,put,patch,delete,before}.param[1]"]
  javax.servlet.ServletRequest:
    - "org.kohsuke.stapler.{StaplerRequest,StaplerRequest2}"
    - "{org.kohsuke.stapler.Stapler.getCurrentRequest,org.apache.struts2.ServletActionContext.getRequest}()"
  javax.servlet.ServletResponse: ["org.kohsuke.stapler.{StaplerResponse,StaplerResponse2}", "org.apache.struts2.ServletActionContext.getResponse()"]
  hudson.FilePath: ["hudson.FilePath.{child,sibling,withSuffix,getParent}()"]
sources:
  - annotation:
      - "io.micronaut.http.annotation.{QueryValue,PathVariable,Body,Header,CookieValue,Part}"
      - "org.kohsuke.stapler.{QueryParameter,Header,json.JsonBody}"
  - {match: "io.micronaut.http.HttpRequest.{getParameters,getHeaders,getBody,getCookies,getPath}"}
  - {match: "spark.Request.{params,queryParams,queryParamOrDefault,queryParamsValues,queryMap,queryString,headers,cookie,cookies,body,bodyAsBytes,splat,pathInfo}"}
  - {match: "io.javalin.http.Context.{pathParam,queryParam,queryParams,formParam,formParams,body,bodyAsClass,bodyAsBytes,bodyInputStream,uploadedFile,uploadedFiles,queryString}"}
  - {match: "io.javalin.http.Context.{header,cookie}", when: {"arg[2]": absent}}
  - {match: "play.mvc.Http.{Request,RequestHeader}.{body,queryString,getQueryString,header,getHeaders,cookie,path}"}
  - {match: "org.apache.wicket.request.{IRequestParameters.getParameterValue,mapper.parameter.PageParameters.get}"}
  - {match: "org.kohsuke.stapler.{StaplerRequest,StaplerRequest2}.{getRestOfPath,getSubmittedForm,getFileItem,getReferer}"}
entrypoints:
  - {decorator: "io.micronaut.http.annotation.{Get,Post,Put,Patch,Delete}", route: "arg[1,value,uri]", taints: "param[*]", skips: [java.security.Principal, io.micronaut.security.authentication.Authentication, io.micronaut.http.HttpRequest]}
  - {call: "{spark.Spark,io.javalin.Javalin,io.javalin.apibuilder.ApiBuilder}.{get,post,put,patch,delete}", handler: "arg[2]", route: "arg[1]"}
  - {base: org.apache.struts.action.Action, names: [execute], taints: "param[2]"}
  # Stapler fills these from a submitted form, and a pipeline's author from its script.
  - {decorator: "org.kohsuke.stapler.{DataBoundConstructor,DataBoundSetter}", taints: "param[*]"}
sinks:
  - {match: ["{spark.Response,io.javalin.http.Context,io.micronaut.http.HttpResponse,play.mvc.Results,play.mvc.Controller}.redirect", "org.kohsuke.stapler.{HttpRedirect,HttpResponses.redirectTo,StaplerResponse.sendRedirect2}"], kind: redirect}
  - {match: [io.javalin.http.Context.html, play.twirl.api.Html.apply, org.kohsuke.stapler.HttpResponses.html, "hudson.util.FormValidation.{okWithMarkup,warningWithMarkup,errorWithMarkup}"], kind: xss}
  - {match: "hudson.FilePath.{read,readToString,write,copyFrom,copyTo,copyRecursiveTo,delete,deleteRecursive,deleteContents,unzip,untar,renameTo}", at: self, kind: path}
  - {match: "hudson.Launcher.{launch().cmdAsSingleString,ProcStarter.cmdAsSingleString}", kind: command}
  - {match: "com.opensymphony.xwork2.{util.TextParseUtil.translateVariables,util.ValueStack.findValue,util.ValueStack.findString,util.ValueStack.setValue,ognl.OgnlUtil.getValue,ognl.OgnlUtil.setValue}", kind: expression}
sanitizers:
  - {match: "hudson.{Util.escape,Util.xmlEscape,Functions.htmlAttributeEscape}", clears: [xss]}
  - {match: "hudson.Util.{getDigestOf,rawEncode}", clears: all}
examples:
  - |
    import static spark.Spark.get;
    class Site {
      void mount() {
        get("/leave", (request, response) -> {
          response.redirect(request.queryParams("to")); // flow: redirect
          response.redirect("/"); // clean
          return "";
        });
      }
    }
