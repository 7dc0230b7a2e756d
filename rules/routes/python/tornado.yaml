packages: [tornado]
registrations: [{call: tornado.web.Application, pairs: "arg[1,handlers]", names: [get, post, put, patch, delete]}]
hooks: [prepare]
responses: [write, finish]
examples:
  - code: |
      import tornado.web

      class Cart(tornado.web.RequestHandler):
          def get(self): ...
          @tornado.web.authenticated
          def post(self): ...

      tornado.web.Application([(r"/cart", Cart)])
    routes:
      - GET /cart
      - POST /cart web.authenticated
