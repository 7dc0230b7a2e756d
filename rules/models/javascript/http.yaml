# Node's HTTP server, with what Connect-style frameworks add to its request and response.
# It always applies, since middleware is written without importing a framework.
language: javascript
kinds:
  nosql-script:
    title: Script injection in a NoSQL query
    cwe: 943
    severity: high
    threats: [remote, stored, local]
    characters: "()[]`;'\"=|"
    reason: Untrusted text becomes part of JavaScript that the database runs for each document.
    fix: Use query operators in place of $where.
  view-options:
    title: Template options taken from the request
    cwe: 73
    severity: high
    threats: [remote]
    whole_input: true
    reason: Template engines read `layout` and their own options from the same object as the page's variables.
    fix: Pass only the fields that the page shows.
types:
  http.IncomingMessage: [http2.Http2ServerRequest, http.ServerResponse.req]
  http.ServerResponse:
    - http2.Http2ServerResponse
    - http.IncomingMessage.res
    - "http.ServerResponse.{status,set,header,type,cookie,append,vary,writeHead,setHeader}()"
  http.Upload: ["http.IncomingMessage.{file,files}", "http.IncomingMessage.files[*]"]
sources:
  - match: "http.IncomingMessage.{query,body,rawBody,cookies,fields,payload}"
  - {match: "http.IncomingMessage.{param,allParams}"}
  # These are always text, so they cannot hold a query operator.
  - match: "http.IncomingMessage.{params,headers,rawHeaders,get,header}"
    kinds: &text [sql, nosql-script, command, argument, code, expression, template, reflection, ldap, xpath, path, xss, dom-xss, ssrf, redirect, deserialization, xxe, regex, pollution, trust-boundary]
  - {match: "http.IncomingMessage.{url,originalUrl,path,hostname,subdomains}", kinds: *text}
  - {match: http.IncomingMessage.files, at: "return[*].name", kinds: *text}
  - {match: "http.Upload.{originalname,originalFilename,name,buffer,data,mimetype}", kinds: *text}
  - {match: "http.IncomingMessage.{on,once,addListener}", at: "arg[2].param[1]", when: {"arg[1]": "^data$"}}
sinks:
  - match: "http.ServerResponse.{send,write,end}"
    at: "arg[1]!"
    kind: xss
    unless: {"arg[1]": "^(stringify|body|query|params|headers)$"}
    unless_near: '(?s)\A(?!.*text/html).*(?:application/(?:json|octet)|text/(?:plain|csv|event)|image/|\.type\(.(?:json|text|txt)|\.attachment\()'
  - {match: "http.ServerResponse.{redirect,location}", at: "arg[-1]!", kind: redirect}
  - {match: "http.ServerResponse.{setHeader,set,header}", at: "arg[2]", kind: redirect, when: {"arg[1]": "(?i)^location$"}}
  - {match: http.ServerResponse.writeHead, at: ["arg[-1].Location", "arg[-1].location"], kind: redirect, when: {"arg[1]": "^30"}}
  - {match: "http.ServerResponse.{sendFile,sendfile,download}", at: "arg[1]!", kind: path, unless: {"arg[2..].root": present}}
  - {match: http.ServerResponse.render, at: "arg[1]!", kind: path, confidence: medium}
  - {match: http.ServerResponse.render, at: "arg[2]", kind: view-options, confidence: medium}
  - {match: [http.Upload.mv, "*.mv"], at: "arg[1]!", kind: path}
renders:
  - {match: http.ServerResponse.render}
propagators:
  - {match: "http.ServerResponse.{json,jsonp,status,sendStatus,cookie,type}"}
entrypoints:
  - call: ["{http,https,http2}.{createServer,createSecureServer,Server}", "{http,https}.createServer().on"]
    params: &pair [http.IncomingMessage, http.ServerResponse]
  - {shape: ['^(_?req|_?request|\{.*\b(body|query|params|headers|file)\b.*)$', "^_?(res|resp|response)$"], params: *pair}
  - {shape: ["^_?(err|error|e)$", "^_?(req|request)$", "^_?(res|response)$"], params: ["", http.IncomingMessage, http.ServerResponse]}
  - {shape: ["^req$"], params: [http.IncomingMessage]}
examples:
  - |
    module.exports = function (req, res, next) {
      res.status(400).send(`No user ${req.params.name}`); // flow: xss
      res.send({ name: req.params.name }); // clean
      res.json(req.body); // clean
      res.render("form", { ...req.body }); // flow: view-options
      res.render("form", { values: req.body }); // clean
      res.redirect(req.query.next); // flow: redirect
      res.redirect("/users/" + req.query.id); // clean
      res.sendFile(req.query.file); // flow: path
      res.sendFile(req.query.file, { root: "/srv" }); // clean
    };
  - |
    require("http").createServer((incoming, outgoing) => {
      let text = "";
      incoming.on("data", (chunk) => { text += chunk; });
      incoming.on("end", () => eval(text)); // flow: code
    });
