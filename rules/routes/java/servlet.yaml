packages: [javax.servlet, jakarta.servlet]
registrations:
  - {decorator: "{javax,jakarta}.servlet.annotation.WebServlet", route: "arg[1,value,urlPatterns]", names: [doGet, doPost, doPut, doPatch, doDelete, service]}
checks: {authorisation: ["*.ServletSecurity"]}
