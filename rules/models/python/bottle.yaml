language: python
packages: [bottle]
sources:
  - match: "bottle.request.{query,forms,params,GET,POST,json,body,files,cookies,headers,get_cookie,get_header,query_string,url,path}"
entrypoints:
  - decorator: "{bottle,bottle.Bottle}.{route,get,post,put,patch,delete}"
    route: "arg[1,path]"
    method: "arg[2,method]"
    taints: "param[*]"
    returns: xss
sinks:
  - {match: bottle.redirect, at: "arg[1,url]", kind: redirect}
  - {match: ["bottle.{template,SimpleTemplate,jinja2_template}"], kind: template}
  - {match: bottle.static_file, at: "arg[2,root]", kind: path}
sanitizers:
  - {match: bottle.html_escape, clears: [xss]}
exits: [bottle.abort, bottle.redirect]
examples:
  - |
    from bottle import request, route, template

    @route("/hello/<name>")
    def hello(name):
        template("Hello {{name}}", name=name)  # clean
        template("Hello " + request.query.name)  # flow: template
        return f"<b>{name}</b>"  # flow: xss
