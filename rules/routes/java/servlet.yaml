packages: [javax.servlet, jakarta.servlet]
registrations:
  - {decorator: "{javax,jakarta}.servlet.annotation.WebServlet", route: "arg[1,value,urlPatterns]", names: [doGet, doPost, doPut, doPatch, doDelete, service]}
checks: {authorisation: ["*.ServletSecurity"]}
examples:
  - code: |
      import javax.servlet.annotation.WebServlet;
      import javax.servlet.http.*;

      @WebServlet("/cart")
      class App extends HttpServlet {
        public void doPost(HttpServletRequest request, HttpServletResponse response) {
          if (!request.isUserInRole("buyer")) return;
        }
      }
    routes:
      - POST /cart request.isUserInRole
