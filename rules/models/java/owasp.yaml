# ESAPI, the Java Encoder, the HTML Sanitizer and AntiSamy.
language: java
packages: [org.owasp]
types:
  org.owasp.esapi.Encoder: ["org.owasp.esapi.ESAPI.encoder()", "org.owasp.esapi.reference.DefaultEncoder.getInstance()"]
  org.owasp.esapi.Validator: ["org.owasp.esapi.ESAPI.validator()"]
  org.owasp.html.PolicyFactory: ["org.owasp.html.Sanitizers.{FORMATTING,BLOCKS,LINKS,IMAGES,TABLES,STYLES}", "org.owasp.html.PolicyFactory.and()"]
sanitizers:
  - match:
      - "org.owasp.esapi.Encoder.{encodeForHTML,encodeForHTMLAttribute,encodeForJavaScript,encodeForCSS,encodeForXML,encodeForXMLAttribute}"
      - org.owasp.esapi.Validator.getValidSafeHTML
      - "org.owasp.encoder.Encode.*"
      - org.owasp.html.PolicyFactory.sanitize
      - org.owasp.validator.html.AntiSamy.scan
    clears: [xss]
  - {match: [org.owasp.esapi.Encoder.encodeForURL, org.owasp.encoder.Encode.forUriComponent], clears: [xss, header, log, ssrf, redirect, path]}
  - {match: org.owasp.esapi.Encoder.encodeForSQL, clears: [sql]}
  - {match: org.owasp.esapi.Encoder.encodeForOS, clears: [command]}
  - {match: "org.owasp.esapi.Encoder.{encodeForLDAP,encodeForDN}", clears: [ldap]}
  - {match: org.owasp.esapi.Encoder.encodeForXPath, clears: [xpath]}
  - {match: "org.owasp.esapi.Validator.{getValidFileName,getValidDirectoryPath}", clears: [path]}
  - {match: org.owasp.esapi.Validator.getValidRedirectLocation, clears: [redirect]}
  - {match: ["org.owasp.esapi.Validator.{getValidInput,getValidListItem}", org.owasp.esapi.Encoder.encodeForBase64], clears: all}
examples:
  - |
    import javax.servlet.http.*;
    import org.owasp.esapi.ESAPI;
    class Greeter {
      void greet(HttpServletRequest request, HttpServletResponse response) throws Exception {
        String name = ESAPI.encoder().encodeForHTML(request.getParameter("name"));
        response.getWriter().print(name); // clean
        Runtime.getRuntime().exec(name); // flow: command
      }
    }
