packages: [org.springframework]
controllers: [{match: org.springframework.web.bind.annotation.RequestMapping, prefix: "arg[1,value,path]"}]
policies: [{matchers: [requestMatchers, antMatchers, mvcMatchers, pathMatchers], rest: [anyRequest, anyExchange]}]
responses: [ok, body]
examples:
  - code:
      Shop.java: |
        import org.springframework.security.access.prepost.PreAuthorize;
        import org.springframework.web.bind.annotation.*;

        @RestController
        @RequestMapping("/shop")
        class Shop {
          @GetMapping("/items") String items() { return ""; }
          @PostMapping("/items") String add() { return ""; }
          @PreAuthorize("hasRole('CLERK')") @DeleteMapping(path = {"/items/{id}"}) void remove() {}
          @RequestMapping(value = "/staff/stock", method = RequestMethod.PUT) void stock() {}
        }
      Security.java: |
        import org.springframework.http.HttpMethod;
        import org.springframework.security.config.annotation.web.builders.HttpSecurity;

        class Security {
          void chain(HttpSecurity http) {
            http.authorizeHttpRequests(rules -> rules
              .requestMatchers(HttpMethod.GET, "/shop/items").permitAll()
              .requestMatchers("/shop/staff/**").hasRole("STAFF")
              .anyRequest().authenticated());
          }
        }
    routes:
      - GET /shop/items
      - POST /shop/items authenticated()
      - DELETE /shop/items/{id} authenticated() PreAuthorize(hasRole('CLERK'))
      - PUT /shop/staff/stock hasRole(STAFF)
