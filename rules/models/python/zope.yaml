language: python
packages: [zope, Products, ZPublisher, AccessControl, plone]
entrypoints:
  - {shape: ["(?i)request"], params: [zope.Request]}
sources:
  - match: ["zope.Request.{get,form,cookies,getHeader}", "*.REQUEST"]
examples:
  - |
    import zope.interface

    def login(request, response):
        response.redirect("/home")  # clean
        response.redirect(request.get("came_from"))  # flow: redirect
