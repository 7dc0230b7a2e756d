packages: [io.micronaut, spark, io.javalin]
frameworks: {io.micronaut: micronaut, spark: spark, io.javalin: javalin}
controllers: [{match: "*.Controller", prefix: "arg[1,value]"}]
groups: [{match: "{spark.Spark,io.javalin.apibuilder.ApiBuilder}.path", prefix: "arg[1]", scope: "arg[2]"}]
middleware: [{match: "{spark.Spark,io.javalin.Javalin}.before", path: "arg[1]", guards: "arg[*]"}]
examples:
  - code: |
      import io.micronaut.http.annotation.*;
      import io.micronaut.security.annotation.Secured;

      @Controller("/shop")
      class App {
        @Secured("CLERK") @Post("/items") void add() {}
      }
    routes:
      - POST /shop/items Secured(CLERK)
  - code: |
      import static spark.Spark.*;

      class App {
        void routes() {
          before("/staff/*", Gate::requireAdmin);
          path("/staff", () -> { put("/stock", (request, response) -> ""); });
          get("/about", (request, response) -> "");
        }
      }
    routes:
      - PUT /staff/stock Gate.requireAdmin
      - GET /about
  - code: |
      import io.javalin.Javalin;

      class App {
        void routes(Javalin app) {
          app.before("/staff/*", Gate::requireAdmin);
          app.put("/staff/stock", context -> {});
        }
      }
    routes:
      - PUT /staff/stock Gate.requireAdmin
