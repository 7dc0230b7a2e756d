# PSR-7 requests, as Slim and Mezzio pass them, and Guzzle.
language: php
packages: ['Psr\Http', Slim, GuzzleHttp, Laminas, Mezzio]
types:
  Psr\Http\Message\ServerRequestInterface: ['Slim\{Http,Psr7}\Request']
  Psr\Http\Message\ResponseInterface: ['Slim\{Http,Psr7}\Response', 'Psr\Http\Message\ResponseInterface.{withStatus,withHeader}()']
  Slim\App: ['Slim\Factory\AppFactory.create()', 'Slim\Routing\RouteCollectorProxy']
  GuzzleHttp\Client: ['GuzzleHttp\ClientInterface']
sources:
  - match: 'Psr\Http\Message\ServerRequestInterface.{getQueryParams,getParsedBody,getCookieParams,getBody,getHeader,getHeaderLine,getParam,getParams,getQueryParam}'
sinks:
  - {match: ['Psr\Http\Message\ResponseInterface{.getBody,}.write', 'Laminas\Diactoros\Response\HtmlResponse'], at: "arg[1]!", kind: xss}
  - {match: 'Psr\Http\Message\ResponseInterface.withHeader', at: "arg[2]", kind: redirect, when: {"arg[1]": "(?i)^location$"}}
  - {match: ['Psr\Http\Message\ResponseInterface.withRedirect', 'Laminas\Diactoros\Response\RedirectResponse'], at: "arg[1]!", kind: redirect}
  - {match: 'GuzzleHttp\Client.{get,post,put,patch,delete,head}{,Async}', at: "arg[1]!", kind: ssrf}
  - {match: ['GuzzleHttp\Client.request{,Async}', 'GuzzleHttp\Psr7\Request'], at: "arg[2]!", kind: ssrf}
entrypoints:
  - call: 'Slim\App.{get,post,put,patch,delete,options,any}'
    handler: "arg[2]"
    route: "arg[1]"
    params: ['Psr\Http\Message\ServerRequestInterface', 'Psr\Http\Message\ResponseInterface']
    taints: "param[3]"
examples:
  - |
    <?php
    use Slim\Factory\AppFactory;
    AppFactory::create()->get('/hello/{name}', function ($request, $response, $args) {
        $response->getBody()->write("Hello {$args['name']}"); // flow: xss
        (new \GuzzleHttp\Client())->get($request->getQueryParams()['url']); // flow: ssrf
        (new \GuzzleHttp\Client())->get("https://example.com/users/{$args['name']}"); // clean
    });
