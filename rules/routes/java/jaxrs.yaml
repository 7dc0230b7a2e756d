packages: [javax.ws.rs, jakarta.ws.rs]
registrations: [{decorator: "{javax,jakarta}.ws.rs.{GET,POST,PUT,PATCH,DELETE}"}]
modifiers: [{match: &path "{javax,jakarta}.ws.rs.Path", route: "arg[1,value]"}]
controllers: [{match: *path, prefix: "arg[1,value]"}]
examples:
  - code: |
      import jakarta.annotation.security.RolesAllowed;
      import jakarta.ws.rs.*;

      @Path("items")
      class App {
        @GET String all() { return ""; }
        @DELETE @Path("{id}") @RolesAllowed("clerk") void remove() {}
      }
    routes:
      - GET /items
      - DELETE /items/{id} RolesAllowed(clerk)
