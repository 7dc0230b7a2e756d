packages: [Slim]
frameworks: {Slim: slim}
modifiers: [{match: "*.add", guards: "arg[1]"}]
groups: [{match: 'Slim\App.group', prefix: "arg[1]", scope: "arg[2]"}]
middleware: [{match: 'Slim\App.add', guards: "arg[1]"}]
examples:
  - code: |
      <?php
      use Slim\Factory\AppFactory;
      use Slim\Routing\RouteCollectorProxy;

      $app = AppFactory::create();
      $app->group('/shop', function (RouteCollectorProxy $shop) {
          $shop->post('/cart', function ($request, $response) {});
      })->add(new AuthMiddleware());
    routes:
      - POST /shop/cart AuthMiddleware
