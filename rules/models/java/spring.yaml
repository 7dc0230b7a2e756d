# Spring MVC, WebFlux, messaging, resources, HTTP clients and SpEL.
language: java
packages: [org.springframework]
types:
  org.springframework.http.ResponseEntity.BodyBuilder:
    - "org.springframework.http.ResponseEntity.{ok,status,badRequest}()"
    - "org.springframework.http.ResponseEntity.BodyBuilder.{contentType,header,headers}()"
  javax.servlet.ServletRequest:
    - "org.springframework.web.context.request.{WebRequest,NativeWebRequest,ServletWebRequest}"
    - "org.springframework.web.context.request.ServletRequestAttributes.getRequest()"
    - org.springframework.web.multipart.MultipartHttpServletRequest
  org.springframework.http.server.reactive.ServerHttpRequest: ["org.springframework.web.server.ServerWebExchange.getRequest()"]
  org.springframework.expression.ExpressionParser: [org.springframework.expression.spel.standard.SpelExpressionParser]
  org.springframework.web.client.RestOperations: ["org.springframework.web.client.{RestTemplate,AsyncRestTemplate}", "org.springframework.boot.web.client.RestTemplateBuilder.build()"]
  org.springframework.web.client.RestClient:
    - org.springframework.web.reactive.function.client.WebClient
    - "org.springframework.web.client.RestClient.{create,builder().build}()"
  org.springframework.core.io.ResourceLoader:
    - "org.springframework.core.io.{DefaultResourceLoader,support.ResourcePatternResolver,support.PathMatchingResourcePatternResolver}"
    - "org.springframework.context.{ApplicationContext,ConfigurableApplicationContext}"
  org.springframework.core.io.Resource: ["org.springframework.core.io.ResourceLoader.getResource()"]
sources:
  - annotation:
      - "org.springframework.web.bind.annotation.{RequestParam,PathVariable,RequestBody,RequestHeader,CookieValue,RequestPart,MatrixVariable}"
      - org.springframework.messaging.handler.annotation.Payload
      - org.springframework.graphql.data.method.annotation.Argument
  - {match: "org.springframework.web.multipart.{MultipartFile,commons.CommonsMultipartFile}.{getOriginalFilename,getInputStream,getBytes,getContentType}"}
  - {match: org.springframework.http.codec.multipart.FilePart.filename}
  - {match: "org.springframework.http.server.reactive.ServerHttpRequest.{getQueryParams,getHeaders,getCookies,getBody,getPath}"}
  - {match: "org.springframework.web.{reactive.function.server,servlet.function}.ServerRequest.{queryParam,queryParams,param,params,pathVariable,pathVariables,headers,cookies,body,bodyToMono,bodyToFlux,formData,path}"}
  - {match: "org.springframework.web.bind.ServletRequestUtils.{getStringParameter,getRequiredStringParameter,getStringParameters}"}
  - {match: "org.springframework.web.socket.{TextMessage,WebSocketMessage}.getPayload"}
entrypoints:
  - decorator: org.springframework.web.bind.annotation.RequestMapping
    route: &route "arg[1,value,path]"
    method: "arg[method]"
    taints: "param[*]"
    skips: &injected
      - "javax.servlet.{ServletRequest,ServletResponse,http.HttpSession}"
      - "{javax,jakarta}.servlet.http.{HttpServletRequest,HttpServletResponse,HttpSession}"
      - "java.{security.Principal,util.Locale,util.TimeZone,util.Date,io.Writer,io.OutputStream,lang.Enum}"
      - "org.springframework.ui.{Model,ModelMap}"
      - "org.springframework.validation.{BindingResult,Errors}"
      - "org.springframework.web.{servlet.ModelAndView,servlet.mvc.support.RedirectAttributes,bind.support.SessionStatus,util.UriComponentsBuilder,server.ServerWebExchange,server.WebSession}"
      - "org.springframework.web.bind.annotation.{SessionAttribute,RequestAttribute}"
      - "org.springframework.security.core.{Authentication,annotation.AuthenticationPrincipal,annotation.CurrentSecurityContext}"
      - "org.springframework.http.server.reactive.{ServerHttpRequest,ServerHttpResponse}"
      - org.springframework.beans.factory.annotation.Value
      - "org.springframework.data.domain.{Pageable,Sort}"
      # What applications usually call the annotations and types of their own argument resolvers.
      - "*.{CurrentUser,LoginUser,AuthUser,AuthenticatedUser,UserDetails}"
  - {decorator: org.springframework.web.bind.annotation.GetMapping, route: *route, method: GET, taints: "param[*]", skips: *injected}
  - {decorator: org.springframework.web.bind.annotation.PostMapping, route: *route, method: POST, taints: "param[*]", skips: *injected}
  - {decorator: org.springframework.web.bind.annotation.PutMapping, route: *route, method: PUT, taints: "param[*]", skips: *injected}
  - {decorator: org.springframework.web.bind.annotation.PatchMapping, route: *route, method: PATCH, taints: "param[*]", skips: *injected}
  - {decorator: org.springframework.web.bind.annotation.DeleteMapping, route: *route, method: DELETE, taints: "param[*]", skips: *injected}
  # A controller returns a view's name, unless it is marked as returning the body.
  - decorator: &mapped "org.springframework.web.bind.annotation.{Request,Get,Post,Put,Patch,Delete}Mapping"
    returns: xss
    returns_with: "org.springframework.web.bind.annotation.{ResponseBody,RestController}"
    returns_unless: '(?i)produces.*(json|plain|xml|csv|stream)'
  - {decorator: *mapped, returns: redirect, returns_after: "redirect:"}
  - {decorator: *mapped, returns: path, returns_after: "forward:"}
  - decorator:
      - "org.springframework.messaging.handler.annotation.MessageMapping"
      - "org.springframework.{kafka.annotation.KafkaListener,jms.annotation.JmsListener,amqp.rabbit.annotation.RabbitListener}"
      - "org.springframework.boot.actuate.endpoint.annotation.{ReadOperation,WriteOperation,DeleteOperation}"
    taints: "param[*]"
    skips: *injected
  - {call: "org.springframework.web.{reactive.function.server,servlet.function}.RouterFunctions.route().{GET,POST,PUT,PATCH,DELETE}", handler: "arg[-1]", route: "arg[1]"}
sinks:
  - {match: "org.springframework.expression.ExpressionParser.{parseExpression,parseRaw}", kind: expression, unless_in_file: SimpleEvaluationContext}
  - {match: "org.springframework.expression.ExpressionParser.{parseExpression,parseRaw}", kind: expression, unless_near: '(?s)\A(?!.*StandardEvaluationContext)'}
  - {match: [org.springframework.web.servlet.view.RedirectView, org.springframework.web.servlet.view.RedirectView.setUrl, org.springframework.http.HttpHeaders.setLocation], kind: redirect}
  - {match: org.springframework.http.ResponseEntity.BodyBuilder.location, kind: redirect}
  - {match: [org.springframework.http.ResponseEntity.BodyBuilder.header, "org.springframework.http.HttpHeaders.{add,set}"], at: "arg[2]", kind: redirect, when: {"arg[1]": '(?i)\blocation$'}}
  - {match: org.springframework.http.ResponseEntity.BodyBuilder.body, at: "arg[1]!", kind: xss, unless_near: '(?is)\A(?!.*text.html)'}
  - {match: &view [org.springframework.web.servlet.ModelAndView, org.springframework.web.servlet.ModelAndView.setViewName], at: "arg[1]!", kind: redirect, when: {"arg[1]": "^redirect:"}}
  - {match: *view, at: "arg[1]!", kind: path, confidence: medium, when: {"arg[1]": "^forward:"}}
  - {match: "org.springframework.security.web.{RedirectStrategy,DefaultRedirectStrategy}.sendRedirect", at: "arg[3]", kind: redirect}
  - {match: "org.springframework.web.client.RestOperations.{getForObject,getForEntity,postForObject,postForEntity,postForLocation,patchForObject,put,delete,exchange,execute,headForHeaders}", kind: ssrf, at: "arg[1]!"}
  - {match: ["org.springframework.web.client.RestClient.{create,builder().baseUrl}", "org.springframework.web.client.RestClient.{get,post,put,patch,delete,head,method}().uri"], kind: ssrf}
  - {match: ["org.springframework.core.io.{FileSystemResource,PathResource,ClassPathResource,UrlResource,FileUrlResource}", org.springframework.util.ResourceUtils.getFile], kind: path}
  - {match: ["org.springframework.core.io.ResourceLoader.{getResource,getResources}", org.springframework.core.io.Resource.createRelative], kind: path}
  - {match: ["org.springframework.web.multipart.MultipartFile.transferTo", org.springframework.http.codec.multipart.FilePart.transferTo], kind: path}
  - {match: "org.springframework.util.FileSystemUtils.{deleteRecursively,copyRecursively}", at: "arg[*]", kind: path}
  - {match: "org.springframework.util.FileCopyUtils.{copy,copyToByteArray}", kind: path, when: {"arg[1]": &file 'java\.io\.File\b'}}
  - {match: org.springframework.util.FileCopyUtils.copy, at: "arg[2]", kind: path, when: {"arg[2]": *file}}
  - {match: org.springframework.util.SerializationUtils.deserialize, kind: deserialization}
  - {match: "org.springframework.util.ClassUtils.{forName,resolveClassName}", kind: reflection}
  - {match: "org.springframework.context.support.{ClassPathXmlApplicationContext,FileSystemXmlApplicationContext}", kind: code}
  - {match: org.springframework.jndi.JndiTemplate.lookup, kind: code}
sanitizers:
  - {match: "org.springframework.web.util.{HtmlUtils.htmlEscape,HtmlUtils.htmlEscapeDecimal,HtmlUtils.htmlEscapeHex,JavaScriptUtils.javaScriptEscape}", clears: [xss]}
  - {match: "org.springframework.web.util.UriUtils.{encode,encodePathSegment,encodeQueryParam}", clears: [xss, ssrf, redirect, header, log, path]}
  - {match: "org.springframework.util.StringUtils.{getFilename,getFilenameExtension}", clears: [path]}
  - {match: "org.springframework.{util.DigestUtils.md5DigestAsHex,security.crypto.password.PasswordEncoder.encode,security.crypto.encrypt.TextEncryptor.encrypt}", clears: all}
normalizers: [org.springframework.util.StringUtils.cleanPath]
properties: ["org.springframework.core.env.Environment.{getProperty,getRequiredProperty}"]
propagators:
  - {match: "org.springframework.util.StringUtils.{replace,split,delete,tokenizeToStringArray,commaDelimitedListToStringArray,collectionToCommaDelimitedString}", from: "arg[*]", text: true}
  - {match: "org.springframework.util.{FileCopyUtils,StreamUtils}.copy", from: "arg[1]", to: "arg[-1]", text: true}
  - {match: org.springframework.util.FileCopyUtils.copyToByteArray, from: "arg[1]", unless: {"arg[1]": *file}}
  - {match: org.springframework.beans.BeanUtils.copyProperties, from: "arg[1]", to: "arg[2]"}
  - {match: "*.{queryParam,queryParams,path,pathSegment,buildAndExpand}", from: self}
  - {match: "org.springframework.context.MessageSource.getMessage", from: "arg[2][*]", text: true}
  - {match: ["*.getBean", "org.springframework.core.env.Environment.{getProperty,getRequiredProperty}"]}
examples:
  - |
    import java.security.Principal;
    import org.springframework.expression.spel.standard.SpelExpressionParser;
    import org.springframework.web.bind.annotation.*;
    import org.springframework.web.client.RestTemplate;
    import org.springframework.web.multipart.MultipartFile;
    @RestController
    class Hooks {
      RestTemplate client;
      @PostMapping("/hooks")
      void add(Hook hook, @RequestParam long id, Principal user) {
        client.getForObject(hook.getUrl(), String.class); // flow: ssrf
        client.getForObject("https://example.com/{name}", String.class, hook.getUrl()); // clean
        new SpelExpressionParser().parseExpression(hook.getUrl()); // flow: expression
        new SpelExpressionParser().parseExpression(id + user.getName()); // clean
      }
      @PostMapping("/upload")
      void upload(MultipartFile file) throws Exception {
        file.transferTo(new java.io.File("/srv", file.getOriginalFilename())); // flow: path
      }
    }
    class Pages {
      @GetMapping("/hello") @ResponseBody
      String hello(String name) { return "<p>" + name; } // flow: xss
      @GetMapping("/leave")
      String leave(String next) { return "redirect:" + next; } // flow: redirect
      @GetMapping("/person")
      String person(String name) { return "redirect:/people/" + name; } // clean
    }
    class Hook {
      private String url;
      String getUrl() { return url; }
    }
