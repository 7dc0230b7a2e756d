# What nearly every web framework calls its request's parts, for those with no model of their own.
language: python
entrypoints:
  - {shape: ["req|request|http_request"], params: [web.Request]}
sources:
  - match: "web.Request.{args,form,query,query_string,query_params,params,arguments,match_info,path_params,GET,POST}"
  - {match: "web.Request.{path,path_info,uri,raw_path,cookies}", kinds: [path, xss, sql, command, code, template]}
  - match: "*.{GET,POST,FILES,query_params,match_info,get_argument,get_query_argument,get_body_argument}"
sinks:
  - {match: "*.{send_file,sendfile,serve_file}", kind: path}
  - {match: "*.{redirect,redirect_to}", at: "arg[1,url,location]", kind: redirect}
  - {match: "*.from_string", kind: template, if_in_file: "(?i)jinja|template"}
examples:
  - |
    def download(request, response):
        open("files/" + request.method)  # clean
        open("files/" + request.params["name"])  # flow: path
        response.redirect(request.query.get("next"))  # flow: redirect
