# JAX-RS, as in Jersey, RESTEasy, Quarkus and Dropwizard.
language: java
packages: [javax.ws.rs, jakarta.ws.rs]
types:
  javax.ws.rs.client.Client: [jakarta.ws.rs.client.Client, "{javax,jakarta}.ws.rs.client.ClientBuilder.{newClient,newBuilder().build}()"]
sources:
  - annotation:
      - "{javax,jakarta}.ws.rs.{QueryParam,PathParam,FormParam,HeaderParam,CookieParam,MatrixParam,BeanParam}"
      - org.glassfish.jersey.media.multipart.FormDataParam
      - "org.jboss.resteasy.reactive.{RestQuery,RestPath,RestForm,RestHeader,RestCookie}"
  - {match: "{javax,jakarta}.ws.rs.core.UriInfo.{getQueryParameters,getPathParameters,getPath,getPathSegments}"}
  - {match: "{javax,jakarta}.ws.rs.core.HttpHeaders.{getHeaderString,getRequestHeader,getRequestHeaders,getCookies}"}
  - {match: "{javax,jakarta}.ws.rs.container.ContainerRequestContext.{getHeaderString,getHeaders,getCookies,getEntityStream}"}
entrypoints:
  - decorator: "{javax,jakarta}.ws.rs.{GET,POST,PUT,PATCH,DELETE}"
    taints: "param[*]"
    skips: ["{javax,jakarta}.ws.rs.{core.Context,container.Suspended}", io.dropwizard.auth.Auth, java.lang.Enum, java.io.File]
  - {decorator: "{javax,jakarta}.ws.rs.Path", route: "arg[1,value]"}
sinks:
  - {match: "{javax,jakarta}.ws.rs.core.Response.{seeOther,temporaryRedirect}", kind: redirect}
  - {match: javax.ws.rs.client.Client.target, kind: ssrf}
examples:
  - |
    import jakarta.ws.rs.*;
    import jakarta.ws.rs.core.*;
    import java.net.URI;
    class Login {
      @GET @Path("/done")
      public Response done(@QueryParam("next") String next, @Context SecurityContext security) {
        Response.seeOther(URI.create(security.getUserPrincipal().getName())); // clean
        return Response.seeOther(URI.create(next)).build(); // flow: redirect
      }
    }
