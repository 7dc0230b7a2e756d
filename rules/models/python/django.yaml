language: python
packages: [django, rest_framework, ninja]
types:
  django.http.HttpRequest:
    - "django.{http.request.HttpRequest,core.handlers.wsgi.WSGIRequest}"
    - "{django.View.request,rest_framework.request.Request}"
  django.View:
    - "django.views.{View,generic.View,generic.base.View}"
    - "django.views.generic.{,base.,list.,detail.,edit.}{TemplateView,RedirectView,ListView,DetailView,FormView,CreateView,UpdateView,DeleteView}"
    - "django.contrib.auth.views.{LoginView,LogoutView}"
    - rest_framework.APIView
  rest_framework.APIView:
    - rest_framework.views.APIView
    - "rest_framework.generics.{Generic,List,Create,Retrieve,Update,Destroy,ListCreate,RetrieveUpdate,RetrieveDestroy,RetrieveUpdateDestroy}APIView"
    - "rest_framework.viewsets.{ViewSet,GenericViewSet,ModelViewSet,ReadOnlyModelViewSet}"
  django.http.HttpResponse: ["django.http.response.HttpResponse", "django.http.HttpResponse{BadRequest,NotFound,Forbidden,ServerError}"]
  django.db.Cursor: ["django.db.connection.cursor()", "django.db.connections.cursor()"]
  django.db.QuerySet:
    - "django.db.models.{QuerySet,Manager,query.QuerySet,Model.objects}"
    - "django.contrib.auth.{models.User,get_user_model()}.objects"
    - "django.db.QuerySet.{all,filter,exclude,order_by,annotate,select_related,prefetch_related,using,distinct,values}()"
  django.db.models.Model: ["django.db.QuerySet.{get,first,last}()", "django.db.QuerySet[*]"]
sources:
  - match: "django.http.HttpRequest.{GET,POST,FILES,COOKIES,body,headers,data,query_params,read,readline}"
  - {match: "django.http.HttpRequest.META", kinds: [sql, command, code, template, xss, path, ssrf, deserialization, ldap]}
  - {match: "django.http.HttpRequest.{path,path_info,get_full_path,build_absolute_uri}", kinds: [sql, command, code, template, xss, path]}
  - match: django.View.kwargs
entrypoints:
  - call: "django.{urls.path,urls.re_path,conf.urls.url}"
    handler: "arg[2,view]"
    names: [get, post, put, patch, delete, list, create, retrieve, update, partial_update, destroy]
    route: "arg[1,route,regex]"
    params: [django.http.HttpRequest]
    taints: "param[2..]"
  - base: django.View
    names: [get, post, put, patch, delete, dispatch, list, create, retrieve, update, partial_update, destroy]
    params: [django.http.HttpRequest]
  - {decorator: "rest_framework.decorators.{api_view,action}", params: [django.http.HttpRequest]}
  - decorator: "ninja.{NinjaAPI,Router}.{get,post,put,patch,delete}"
    route: "arg[1,path]"
    params: [django.http.HttpRequest]
    taints: "param[2..]"
  - {shape: [request], params: [django.http.HttpRequest]}
sinks:
  - {match: "django.db.Cursor.{execute,executemany}", at: "arg[1,sql]", kind: sql}
  - {match: [django.db.QuerySet.raw, "django.db.models.{expressions.RawSQL,RawSQL}"], at: "arg[1,raw_query,sql]", kind: sql}
  - {match: [django.db.QuerySet.extra, "*.extra"], at: ["arg[where,tables,order_by]", "arg[1,select].**"], kind: sql}
  - match: [django.http.HttpResponse, django.http.StreamingHttpResponse]
    at: "arg[1,content]"
    kind: xss
    unless: {"arg[2,content_type]": "^(?!text/html)"}
  - {match: "django.utils.{safestring.mark_safe,safestring.SafeString,html.mark_safe}", kind: xss}
  - {match: django.utils.html.format_html, kind: xss}
  - {match: [django.shortcuts.redirect, "django.http.{,response.}HttpResponse{,Permanent}Redirect"], at: "arg[1,to,redirect_to]", kind: redirect}
  - {match: ["django.template.{Template,base.Template}", "django.template.{Engine,engines.*}.from_string"], kind: template}
  - {match: "django.db.QuerySet.{create,update}", at: "arg[is_staff,is_superuser]", kind: mass-assignment}
renders:
  - {match: [django.shortcuts.render, django.template.response.TemplateResponse], template: "arg[2,template_name]", context: "arg[3,context]"}
  - {match: [django.shortcuts.render_to_response, django.template.loader.render_to_string], template: "arg[1]", context: "arg[2,context]"}
sanitizers:
  - {match: "django.utils.html.{escape,conditional_escape,escapejs,format_html_join,json_script}", clears: [xss]}
  - {match: ["django.urls.{reverse,reverse_lazy}", "django.utils.text.{slugify,get_valid_filename}"], clears: all}
  - {match: [django.utils.http.urlencode, django.http.HttpRequest.GET.urlencode], clears: all}
  - {match: django.utils._os.safe_join, clears: [path]}
propagators:
  - {match: ["django.shortcuts.{get_object_or_404,get_list_or_404}", "django.contrib.auth.authenticate"], from: []}
  - {match: ["django.db.QuerySet.*", "django.db.models.{Q,F}", "django.core.cache.cache.get"], from: []}
  - {match: "*.get_absolute_url", from: []}
  - {match: ["django.http.JsonResponse", "rest_framework.response.Response", "django.contrib.messages.*"], from: []}
  - {match: "django.utils.{encoding.force_str,encoding.smart_str,encoding.iri_to_uri,translation.gettext}", from: "arg[1]"}
guards:
  - {match: "django.utils.http.{url_has_allowed_host_and_scheme,is_safe_url}", at: "arg[1,url]", clears: [redirect]}
examples:
  - app/urls.py: |
      from django.urls import path
      from . import views
      urlpatterns = [path("a/<name>/<int:page>", views.search), path("go", views.Go.as_view())]
    app/__init__.py: ""
    app/views.py: |
      from django.db import connection
      from django.http import HttpResponse
      from django.shortcuts import redirect, render
      from django.utils.http import url_has_allowed_host_and_scheme
      from django.views import View

      def search(request, name, page):
          with connection.cursor() as cursor:
              cursor.execute(f"SELECT '{name}'")  # flow: sql
              cursor.execute(f"SELECT 1 LIMIT {page}")  # clean
          HttpResponse(request.GET["q"], content_type="text/plain")  # clean
          HttpResponse(request.GET["q"])  # flow: xss
          return render(request, "app/page.html", {"query": request.GET["q"], "title": "Search"})

      class Go(View):
          def get(self, request):
              target = self.request.GET.get("next")
              if url_has_allowed_host_and_scheme(target, None):
                  return redirect(target)  # clean
              return redirect(target)  # flow: redirect
    app/templates/app/page.html: |
      <h1>{{ title|safe }}</h1>
      <p>{{ query }}</p>
      <p>{{ query|safe }}</p> {# flow: xss #}
