language: python
packages: [falcon]
sources:
  - match: "falcon.Request.{params,get_param,get_param_as_list,media,get_media,stream,bounded_stream,headers,get_header,cookies,query_string}"
entrypoints:
  - call: "falcon.{App,API,asgi.App}.add_route"
    handler: "arg[2,resource]"
    names: [on_get, on_post, on_put, on_patch, on_delete]
    route: "arg[1,uri_template]"
    params: [falcon.Request, falcon.Response]
    taints: "param[3..]"
  - {shape: [req, resp], params: [falcon.Request, falcon.Response]}
sinks:
  - {match: "falcon.HTTP{Found,SeeOther,MovedPermanently,TemporaryRedirect}", kind: redirect}
  - {match: "falcon.Response.{text,body}", at: value, kind: xss, if_in_file: "text/html|MEDIA_HTML"}
examples:
  - |
    import falcon

    class Reports:
        def on_get(self, req, resp, name):
            resp.text = req.get_param("title")  # clean
            open(name)  # flow: path

    falcon.App().add_route("/reports/{name}", Reports())
