# Jinja, MarkupSafe and the other template engines.
language: python
packages: [jinja2, markupsafe, mako, chameleon, genshi, markdown]
types:
  jinja2.Environment: [jinja2.environment.Environment, jinja2.nativetypes.NativeEnvironment]
sinks:
  - {match: [jinja2.Template, jinja2.environment.Template, "jinja2.Environment.{from_string,compile_expression}"], at: "arg[1,source]", kind: template}
  - {match: [mako.template.Template, chameleon.PageTemplate, "genshi.template.{MarkupTemplate,TextTemplate}"], at: "arg[1,text]", kind: template}
  - {match: "{markupsafe,jinja2}.Markup", kind: xss}
sanitizers:
  - {match: ["{markupsafe,jinja2}.escape", markupsafe.Markup.escape, markupsafe.Markup.format], clears: [xss]}
propagators:
  - {match: "jinja2.sandbox.{SandboxedEnvironment,ImmutableSandboxedEnvironment}.from_string", from: []}
  - {match: "{markdown.markdown,jinja2.Template.render}", from: "arg[*]", text: true}
examples:
  - |
    from jinja2 import Environment, Template
    from jinja2.sandbox import SandboxedEnvironment
    from markupsafe import Markup, escape
    text = input()
    Template("Hello " + text)  # flow: template
    Environment().from_string(text)  # flow: template
    SandboxedEnvironment().from_string(text)  # clean
    Markup("<b>%s</b>" % text)  # flow: xss
    Markup("<b>%s</b>" % escape(text))  # clean
