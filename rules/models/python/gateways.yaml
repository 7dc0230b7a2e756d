# Interfaces that need no import: WSGI, and functions that a cloud runs.
language: python
entrypoints:
  - {shape: ["env(iron)?", start_response], params: [wsgi.Environ]}
  - {shape: [event, "_?context"], params: [lambda.Event]}
sources:
  - match: "wsgi.Environ.{QUERY_STRING,PATH_INFO,REQUEST_URI,HTTP_COOKIE,HTTP_REFERER,HTTP_USER_AGENT}"
  - {match: wsgi.Environ.get, when: {"arg[1]": "^(QUERY_STRING|PATH_INFO|HTTP_\\w+|wsgi.input)$"}}
  - match: "lambda.Event.{body,queryStringParameters,pathParameters,headers,Records,rawPath}"
  - {match: lambda.Event.get, when: {"arg[1]": "^(body|queryStringParameters|pathParameters|headers)$"}}
examples:
  - |
    def application(environ, start_response):
        open(environ["PATH_INFO"])  # flow: path
        open(environ["DOCUMENT_ROOT"])  # clean

    def handler(event, context):
        eval(event["queryStringParameters"]["sum"])  # flow: code
