language: java
packages: [javax.servlet, jakarta.servlet, javax.websocket, jakarta.websocket, javax.faces, jakarta.faces, org.springframework.web, org.kohsuke.stapler, org.apache.struts2]
types:
  java.lang.String: ["javax.servlet.ServletRequest.{getParameter,getHeader,getPathInfo,getQueryString,getRequestURI}()"]
  javax.servlet.ServletRequest:
    - "{javax,jakarta}.servlet.{ServletRequest,ServletRequestWrapper}"
    - "{javax,jakarta}.servlet.http.{HttpServletRequest,HttpServletRequestWrapper}"
    - "{javax,jakarta}.servlet.jsp.PageContext.getRequest()"
  javax.servlet.ServletResponse:
    - "{javax,jakarta}.servlet.{ServletResponse,ServletResponseWrapper}"
    - "{javax,jakarta}.servlet.http.{HttpServletResponse,HttpServletResponseWrapper}"
  javax.servlet.http.HttpSession: [jakarta.servlet.http.HttpSession, "javax.servlet.ServletRequest.getSession()"]
  javax.servlet.ServletContext:
    - jakarta.servlet.ServletContext
    - "javax.servlet.{ServletRequest,http.HttpSession}.getServletContext()"
    - "{javax,jakarta}.servlet.{ServletConfig,http.HttpServlet}.getServletContext()"
  javax.servlet.jsp.JspWriter:
    - jakarta.servlet.jsp.JspWriter
    - "{javax,jakarta}.servlet.jsp.{PageContext,JspContext}.getOut()"
    - "javax.servlet.ServletResponse.getWriter()"
    - "javax.servlet.jsp.JspWriter.{append,printf,format}()"
sources:
  - match: "javax.servlet.ServletRequest.{getParameter,getParameterValues,getParameterMap,getParameterNames,getHeader,getHeaders,getHeaderNames,getCookies,getQueryString,getPathInfo,getPathTranslated,getInputStream,getReader,getPart,getParts,getContentType,getRequestedSessionId,getRemoteUser}"
  # A path on this site cannot name another host, and the server has resolved its dots.
  - {match: "javax.servlet.ServletRequest.{getRequestURI,getRequestURL}", kinds: [xss, sql, path, command, code, expression, template, ldap, xpath, reflection, trust-boundary]}
  - {match: "javax.servlet.ServletRequest.{getServletPath,getServerName}", kinds: [sql, command, code, expression, template]}
  - {match: "com.oreilly.servlet.MultipartRequest.{getParameter,getParameterValues,getParameterNames,getOriginalFileName}"}
  - {match: "{javax,jakarta}.servlet.http.Part.{getSubmittedFileName,getInputStream,getHeader}"}
  - {match: "{javax,jakarta}.faces.context.{ExternalContext,FacesContext.getCurrentInstance().getExternalContext()}.{getRequestParameterMap,getRequestParameterValuesMap,getRequestHeaderMap,getRequestCookieMap,getRequestPathInfo}"}
  - {match: ["{javax,jakarta}.servlet.{ServletConfig,FilterConfig}.getInitParameter", javax.servlet.ServletContext.getInitParameter], threat: local}
  - {annotation: "{javax,jakarta}.websocket.server.PathParam"}
entrypoints:
  - {base: "{javax,jakarta}.servlet.http.HttpServlet", names: [doGet, doPost, doPut, doDelete, doPatch, service]}
  - {decorator: "{javax,jakarta}.websocket.OnMessage", taints: "param[*]", skips: "{javax,jakarta}.websocket.Session"}
sinks:
  - match: ["javax.servlet.jsp.JspWriter.{print,println,write,append,printf,format}"]
    at: "arg[*]"
    kind: xss
    unless_near: &not_html '(?i)setContentType\([^)]*(json|text/plain|TEXT_PLAIN|octet.stream|csv|image/|pdf)|attachment;'
  - {match: "javax.servlet.ServletResponse.getOutputStream().{print,println,write}", kind: xss, confidence: medium, unless_near: *not_html}
  - {match: "java.io.PrintWriter.{print,println,write,printf}", at: "arg[*]", kind: xss, confidence: low, unless_in_file: 'new (java\.io\.)?PrintWriter\(|(?i:setContentType\([^)]*(json|plain))'}
  - {match: javax.servlet.ServletResponse.sendRedirect, kind: redirect}
  - {match: "javax.servlet.ServletResponse.{setHeader,addHeader}", at: "arg[2]", kind: redirect, when: {"arg[1]": '(?i)^location$'}}
  - {match: "javax.servlet.{ServletRequest,ServletContext}.getRequestDispatcher", kind: path, confidence: medium}
  - {match: "javax.servlet.ServletContext.{getResource,getResourceAsStream}", kind: path}
  - {match: "{javax,jakarta}.servlet.http.Part.write", kind: path}
  - {match: "javax.servlet.http.HttpSession.{setAttribute,putValue}", at: "arg[*]", kind: trust-boundary}
  - {match: "{javax,jakarta}.faces.context.ExternalContext.redirect", kind: redirect}
propagators:
  - {match: "{javax,jakarta}.servlet.http.Cookie.{getName,getValue}", from: self}
  - {match: "javax.servlet.{http.HttpSession,ServletRequest,ServletContext}.setAttribute", from: "arg[2]", to: "self[arg[1]]"}
  - {match: "javax.servlet.{http.HttpSession,ServletRequest,ServletContext}.getAttribute", from: "self[arg[1]]"}
  - {match: "javax.servlet.ServletRequest.{getContextPath,getMethod,getRemoteAddr,getScheme,getLocale,getUserPrincipal}"}
examples:
  - |
    import jakarta.servlet.http.*;
    class Greeter extends HttpServlet {
      protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
        String name = request.getParameter("name");
        java.io.PrintWriter page = response.getWriter();
        page.println("<p>" + name); // flow: xss
        page.println(request.getContextPath()); // clean
        response.sendRedirect(name); // flow: redirect
        response.sendRedirect("/people?name=" + name); // clean
        request.getSession().setAttribute("name", name); // flow: trust-boundary
      }
      protected void doPost(HttpServletRequest request, HttpServletResponse response) throws Exception {
        response.setContentType("application/json");
        response.getWriter().print(request.getParameter("echo")); // clean
      }
    }
