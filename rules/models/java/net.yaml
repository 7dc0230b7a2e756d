# Sockets, URLs, and the JDK's HTTP client and server.
language: java
packages: [java.net, com.sun.net.httpserver]
types:
  java.net.URL: ["java.net.URI.toURL()"]
  java.net.URI: ["java.net.URI.{create,resolve,normalize}()", "java.net.URL.toURI()"]
  java.net.Socket: ["java.net.ServerSocket.accept()"]
  java.net.http.HttpRequest.Builder: ["java.net.http.HttpRequest.newBuilder()", "java.net.http.HttpRequest.Builder.{header,headers,timeout,version,GET,POST,PUT,DELETE,method}()"]
  com.sun.net.httpserver.HttpExchange: ["com.sun.net.httpserver.HttpServer.createContext.param[1]"]
  com.sun.net.httpserver.HttpServer: ["com.sun.net.httpserver.HttpServer.create()"]
sources:
  - {match: [java.net.Socket.getInputStream, java.net.DatagramPacket.getData]}
  - {match: "com.sun.net.httpserver.HttpExchange.{getRequestURI,getRequestHeaders,getRequestBody}"}
entrypoints:
  - {call: com.sun.net.httpserver.HttpServer.createContext, handler: "arg[2]", names: [handle], route: "arg[1]"}
sinks:
  - {match: "java.net.URL.{openConnection,openStream,getContent}", at: self, kind: ssrf}
  - {match: [java.net.http.HttpRequest.newBuilder, java.net.http.HttpRequest.Builder.uri], kind: ssrf}
  - {match: java.net.Socket, kind: ssrf}
  - {match: "com.sun.net.httpserver.HttpExchange.getResponseBody().write", kind: xss, confidence: medium, unless_near: 'application/json|text/plain'}
propagators:
  - {match: "java.net.{URL,URI}.{getPath,getRawPath,getQuery,getRawQuery,getFile}", from: self}
  - {match: java.net.URI, from: "arg[1]", when: {"arg[2]": absent}}
  - {match: java.net.URL, from: "arg[2]", when: {"arg[3]": present}}
  - {match: java.net.URL, from: "arg[*]", when: {"arg[3]": absent}}
conversions: [java.net.URI.create, java.net.URI.toURL, java.net.URL.toURI]
parts:
  - {match: "java.net.{URL,URI}.{getHost,getAuthority}", clears: [ssrf, redirect]}
examples:
  - |
    import java.net.*;
    import javax.servlet.http.HttpServletRequest;
    class Fetcher {
      void fetch(HttpServletRequest request) throws Exception {
        String given = request.getParameter("url");
        new URL(given).openStream(); // flow: ssrf
        new URL("https://api.example.com/items/" + given).openStream(); // clean
        URL url = new URL(given);
        if (url.getHost().equals("api.example.com")) url.openConnection(); // clean
      }
    }
