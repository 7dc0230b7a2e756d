language: python
packages: [flask, werkzeug, flask_restful, flask_restx, flask_restplus, connexion, quart]
types:
  flask.Request: [flask.request, flask.globals.request, connexion.request, quart.request, "werkzeug.{Request,wrappers.Request}"]
  flask.Routes: ["flask.{Flask,Blueprint}", "quart.{Quart,Blueprint}", flask.current_app, "connexion.{App,FlaskApp}().app"]
  flask.Response: ["flask.make_response()", "werkzeug.{Response,wrappers.Response}", "flask.{jsonify,redirect}()"]
  flask.Upload: ["flask.Request.files.get()", "flask.Request.files.getlist()[*]"]
sources:
  - match: "flask.Request.{args,form,values,json,data,files,cookies,headers,view_args,stream,authorization}"
  - match: "flask.Request.{get_json,get_data,query_string,full_path,url,referrer,user_agent}"
  - {match: "flask.Request.{path,base_url}", unless_route_fixed: true}
  - {match: "flask.Request.{host,host_url,url_root}", kinds: [sql, command, code, template, ssrf]}
  - match: "{flask_restful,flask_restx,flask_restplus}.reqparse.RequestParser.parse_args"
entrypoints:
  - decorator: ["flask.Routes.{route,get,post,put,patch,delete}", "*.route"]
    route: "arg[1,rule]"
    method: "arg[methods]"
    taints: "param[*]"
    returns: xss
  - call: flask.Routes.add_url_rule
    handler: "arg[3,view_func]"
    names: [get, post, put, patch, delete, dispatch_request]
    route: "arg[1,rule]"
    method: "arg[methods]"
    taints: "param[*]"
    returns: xss
  - {base: "flask.views.{MethodView,View}", names: [get, post, put, patch, delete, dispatch_request], taints: "param[*]", returns: xss}
  - {base: "{flask_restful,flask_restx,flask_restplus}.Resource", names: [get, post, put, patch, delete], taints: "param[*]"}
  - {decorator: "flask.Routes.errorhandler", returns: xss}
sinks:
  - {match: "{flask,quart}.{render_template_string,stream_template_string}", at: "arg[1,source]", kind: template}
  - {match: ["{flask,quart}.redirect", werkzeug.utils.redirect], at: "arg[1,location]", kind: redirect}
  - {match: ["{flask,quart}.send_file", werkzeug.utils.send_file], at: "arg[1,path_or_file,filename_or_fp]", kind: path}
  - {match: flask.send_from_directory, at: "arg[1,directory]", kind: path}
  - {match: flask.make_response, at: ["arg[1]!", "arg[1][0]!"], kind: xss, unless_near: "(?i)(content.type|mimetype)\\W+(application|text/(plain|csv)|image)"}
  - match: [flask.Response, "werkzeug.{Response,wrappers.Response}"]
    at: "arg[1,response]"
    kind: xss
    unless: {"arg[mimetype,content_type]": "^(?!text/html)"}
  - {match: flask.Markup, kind: xss}
  - {match: "flask.session.*", at: [value, key], kind: trust-boundary}
  - {match: ["flask.Upload.save", "flask.Request.files.*.save"], at: "arg[1,dst]", kind: path}
renders:
  - {match: "{flask,quart}.{render_template,stream_template}", template: "arg[1]", context: []}
sanitizers:
  - {match: "werkzeug.{utils.secure_filename,secure_filename}", clears: all}
  - {match: "{flask,flask.helpers,werkzeug.utils,werkzeug.security}.safe_join", clears: [path]}
  - {match: [flask.escape, werkzeug.utils.escape], clears: [xss]}
  - {match: flask.url_for, clears: all}
  - {match: "flask.Request.{args,form,values}.get", when: {"arg[type]": "^(int|float|bool)$"}, clears: all}
propagators:
  - {match: ["flask.{jsonify,flash}", flask.session.get], from: []}
exits: ["{flask,quart,werkzeug.exceptions,flask_restful}.abort"]
examples:
  - |
    from flask import Flask, abort, jsonify, redirect, render_template_string, request, url_for
    app = Flask(__name__)

    @app.route("/hello/<name>")
    def hello(name):
        return "<h1>" + name + "</h1>"  # flow: xss

    @app.get("/items/<int:number>")
    def item(number):
        return f"<h1>{number}</h1>"  # clean

    @app.post("/go")
    def go():
        render_template_string(request.form["page"])  # flow: template
        redirect(request.args.get("next"))  # flow: redirect
        redirect("/items/" + request.args.get("id"))  # clean
        redirect(url_for("hello", name=request.args["name"]))  # clean
        eval(request.args.get("page", type=int))  # clean
        sort = request.args["sort"]
        if sort not in ("name", "price"):
            abort(400)
        eval(sort)  # clean
        return jsonify(request.get_json())  # clean
