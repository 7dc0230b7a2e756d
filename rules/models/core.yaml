# Names that mean the same in every language.
conversions:
  - "*.{lower,upper,casefold,strip,lstrip,rstrip,as_posix,decode,encode}"
  - "*.{toLowerCase,toUpperCase,trim,toString,valueOf,toPath,toFile,String}"
  - "{str,String,strtolower,strtoupper,trim,strval,os.fspath}"
  - "strings.{ToLower,ToUpper,TrimSpace}"
callbacks: [<call>, run, call, handle, execute, apply, accept, process, invoke, compute, Run, ServeHTTP]
parts:
  - match: "*.{netloc,hostname,host,origin,getHost,getAuthority,Host,Hostname}"
    clears: [ssrf, redirect]
guards:
  - {match: "*.{equals,equalsIgnoreCase}", at: self, when: {"arg[1]": constant}, clears: all}
  - {match: "*.{equals,equalsIgnoreCase}", at: "arg[1]", when: {self: constant}, clears: all}
# Coverage names any of these that a tree imports and that no model covers.
frameworks: [
  web2py, webapp2, blacksheep, robyn, masonite, turbogears, tg, pecan, nicegui, dash, reflex,
  restify, sails, "@adonisjs/core", "@feathersjs/feathers", hono, h3, meteor, "@loopback/rest", elysia,
  "@remix-run/node", "@sveltejs/kit", nuxt, "@trpc/server", egg, polka, electron,
  org.apache.struts, org.apache.struts2, org.apache.wicket, io.micronaut, play.mvc, io.javalin, ratpack,
  com.vaadin, javax.faces, jakarta.faces, org.apache.tapestry5, io.helidon, com.linecorp.armeria,
  github.com/kataras/iris, github.com/revel/revel, github.com/gobuffalo/buffalo, github.com/gogf/gf,
  github.com/cloudwego/hertz, github.com/zeromicro/go-zero, github.com/valyala/fasthttp, goa.design/goa,
  Cake, CodeIgniter, yii, Laminas, Slim, Phalcon, Drupal, Joomla, Magento, Nette,
]
