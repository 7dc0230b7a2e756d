packages: [org.springframework]
controllers: [{match: org.springframework.web.bind.annotation.RequestMapping, prefix: "arg[1,value,path]"}]
policies: [{matchers: [requestMatchers, antMatchers, mvcMatchers, pathMatchers], rest: [anyRequest, anyExchange]}]
responses: [ok, body]
