# Frameworks whose functions become endpoints through one decorator.
language: python
packages: [odoo, frappe, flask_appbuilder, flask_admin, litestar, chalice, hug, gradio, streamlit]
types:
  chalice.Request: [chalice.Chalice.current_request]
entrypoints:
  - {decorator: odoo.http.route, route: "arg[1,route]", method: "arg[methods]", taints: "param[*]", returns: xss}
  - {decorator: frappe.whitelist, taints: "param[*]"}
  - {decorator: "{flask_appbuilder,flask_appbuilder.api,flask_admin}.expose", route: "arg[1,url]", method: "arg[2,methods]", taints: "param[*]", returns: xss}
  - {decorator: "{litestar,hug}.{get,post,put,patch,delete}", route: "arg[1,path]", taints: "param[*]", skips: ["litestar.Request", "*.{State,Session,AsyncSession}"]}
  - {decorator: chalice.Chalice.route, route: "arg[1]", method: "arg[methods]", taints: "param[*]"}
  - {call: "gradio.{Interface,ChatInterface}", handler: "arg[1,fn]", taints: "param[*]"}
  - {call: "gradio.{Button,Textbox,File,UploadButton,Dropdown}.{click,submit,change,upload}", handler: "arg[1,fn]", taints: "param[*]"}
sources:
  - match: [odoo.http.request.params, frappe.form_dict, frappe.local.form_dict, "chalice.Request.{query_params,json_body,raw_body,headers}"]
  - match: "streamlit.{,sidebar.}{text_input,text_area,chat_input,file_uploader,query_params}"
sinks:
  - {match: [frappe.db.sql, odoo.http.request.env.cr.execute], at: "arg[1,query]", kind: sql}
  - {match: "streamlit.{markdown,write}", kind: xss, when: {unsafe_allow_html: true}}
sanitizers:
  - {match: frappe.db.escape, clears: [sql]}
  - {match: "frappe.utils.{cint,flt}", clears: all}
examples:
  - |
    import frappe

    @frappe.whitelist()
    def search(name):
        frappe.db.sql("SELECT 1 WHERE name = %s", name)  # clean
        frappe.db.sql(f"SELECT 1 WHERE name = '{name}'")  # flow: sql
