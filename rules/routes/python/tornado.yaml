packages: [tornado]
registrations: [{call: tornado.web.Application, pairs: "arg[1,handlers]", names: [get, post, put, patch, delete]}]
hooks: [prepare]
responses: [write, finish]
