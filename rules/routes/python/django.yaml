packages: [django, rest_framework, ninja]
frameworks: {ninja: ninja}
registrations:
  - {call: &path "django.{urls.path,urls.re_path,conf.urls.url}", handler: "arg[2,view]", route: "arg[1,route,regex]", names: [get, post, put, patch, delete]}
  - call: "rest_framework.routers.{DefaultRouter,SimpleRouter}.register"
    handler: "arg[2,viewset]"
    route: "arg[1,prefix]"
    actions: {list: GET /, create: POST /, retrieve: "GET /{pk}/", update: "PUT /{pk}/", partial_update: "PATCH /{pk}/", destroy: "DELETE /{pk}/"}
modifiers:
  - {match: ["*.{api_view,require_http_methods}"], method: "arg[1]"}
  - {match: "*.require_POST", method: POST}
  - {match: "*.{require_GET,require_safe}", method: GET}
  - {match: rest_framework.decorators.action, route: "arg[url_path]", method: "arg[1,methods]", detail: "arg[2,detail]", guards: "arg[permission_classes]"}
provides:
  "django.views.generic.{,base.,list.,detail.}{TemplateView,RedirectView,ListView,DetailView}": [get]
  "django.views.generic.{,edit.}{FormView,CreateView,UpdateView,DeleteView}": [get, post]
  "rest_framework.generics.{List,Retrieve}APIView": [get]
  rest_framework.generics.CreateAPIView: [post]
  rest_framework.generics.ListCreateAPIView: [get, post]
  rest_framework.generics.UpdateAPIView: [put, patch]
  rest_framework.generics.DestroyAPIView: [delete]
  rest_framework.generics.RetrieveUpdateAPIView: [get, put, patch]
  rest_framework.generics.RetrieveDestroyAPIView: [get, delete]
  rest_framework.generics.RetrieveUpdateDestroyAPIView: [get, put, patch, delete]
  rest_framework.viewsets.ModelViewSet: [list, create, retrieve, update, partial_update, destroy]
  rest_framework.viewsets.ReadOnlyModelViewSet: [list, retrieve]
  rest_framework.mixins.ListModelMixin: [list]
  rest_framework.mixins.CreateModelMixin: [create]
  rest_framework.mixins.RetrieveModelMixin: [retrieve]
  rest_framework.mixins.UpdateModelMixin: [update, partial_update]
  rest_framework.mixins.DestroyModelMixin: [destroy]
routers: [{match: "ninja.{NinjaAPI,Router}", guards: "arg[auth]"}]
mounts:
  - {match: *path, prefix: "arg[1,route,regex]", include: "django.{urls,conf.urls}.include", scope: "arg[2,view]", router: "arg[2,view]"}
  - {match: "ninja.{NinjaAPI,Router}.add_router", prefix: "arg[1,prefix]", router: "arg[2,router]", guards: "arg[auth]"}
carriers:
  - {match: "*.method_decorator"}
  - {match: "*.permission_classes", duty: authorisation}
  - {match: "*.throttle_classes", duty: throttle}
defaults:
  - {variable: MIDDLEWARE}
  - {attribute: permission_classes, variable: REST_FRAMEWORK, key: DEFAULT_PERMISSION_CLASSES, package: rest_framework, duty: authorisation}
  - {attribute: throttle_classes, variable: REST_FRAMEWORK, key: DEFAULT_THROTTLE_CLASSES, package: rest_framework, duty: throttle}
hooks: [dispatch, initial]
checks:
  authentication: ["*.{IsAuthenticated,IsAuthenticatedOrReadOnly}", django.contrib.admin.site.urls]
  nothing: ["*.{ensure_csrf_cookie,authentication_classes}"]
lookups: [get_object_or_404, objects.get, objects.filter]
responses: [HttpResponse, JsonResponse, Response]
examples:
  - code:
      site/settings.py: |
        REST_FRAMEWORK = {"DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"]}
        MIDDLEWARE = ["django.contrib.auth.middleware.AuthenticationMiddleware"]
      site/urls.py: |
        from django.contrib import admin
        from django.urls import include, path
        urlpatterns = [path("shop/", include("shop.urls")), path("admin/", admin.site.urls)]
      shop/urls.py: |
        from django.contrib.auth.decorators import login_required
        from django.urls import include, path, re_path
        from .routers import Router
        from . import views

        router = Router()
        router.register("items", views.Items)
        urlpatterns = [
            re_path(r"^cart/$", login_required(views.cart)),
            path("stock/", include([path("<int:pk>/", views.Stock.as_view())])),
            path("api/", include(router.urls)),
            path("ping/", views.ping),
        ]
      shop/routers.py: |
        from rest_framework.routers import DefaultRouter
        class Router(DefaultRouter): ...
      shop/views.py: |
        from django.contrib.auth.mixins import PermissionRequiredMixin
        from django.views.decorators.http import require_POST
        from django.views.generic import View
        from rest_framework import decorators, permissions, viewsets

        @require_POST
        def cart(request): ...

        class Editor(View):
            def post(self, request, pk): ...

        class Stock(PermissionRequiredMixin, Editor): ...

        class Items(viewsets.ReadOnlyModelViewSet):
            @decorators.action(detail=True, methods=["post"], permission_classes=[permissions.IsAdminUser])
            def retire(self, request, pk): ...

        @decorators.api_view(["GET"])
        @decorators.permission_classes([permissions.AllowAny])
        def ping(request): ...

        class Orphan(View):
            def get(self, request): ...
    routes:
      - ANY /admin/ site.urls
      - POST /shop/cart/ login_required
      - POST /shop/stock/<int:pk>/ PermissionRequiredMixin
      - GET /shop/api/items/ IsAuthenticated
      - GET /shop/api/items/{pk}/ IsAuthenticated
      - POST /shop/api/items/{pk}/retire/ permissions.IsAdminUser
      - GET /shop/ping/
      - GET (Orphan)
  - code: |
      from django.urls import path
      from ninja import NinjaAPI, Router
      from ninja.security import django_auth

      items = Router(auth=django_auth)

      @items.post("/{key}")
      def change(request, key): ...

      api = NinjaAPI()
      api.add_router("/items", items)
      urlpatterns = [path("api/", api.urls)]
    routes:
      - POST /api/items/{key} django_auth
