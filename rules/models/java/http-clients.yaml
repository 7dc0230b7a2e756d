language: java
packages: [org.apache.http, org.apache.hc, org.apache.commons.httpclient, okhttp3, com.squareup.okhttp, retrofit2, org.jsoup, kong.unirest, org.asynchttpclient, org.eclipse.jetty.client, cn.hutool]
types:
  okhttp3.Request.Builder: [com.squareup.okhttp.Request.Builder, "okhttp3.Request.Builder.{get,post,put,delete,header,addHeader,method}()"]
sinks:
  - match:
      - "org.apache.{http.client.methods,hc.client5.http.classic.methods}.{HttpGet,HttpPost,HttpPut,HttpPatch,HttpDelete,HttpHead}"
      - "org.apache.http.client.{fluent.Request.Get,fluent.Request.Post,methods.RequestBuilder.get,methods.RequestBuilder.post}"
      - "org.apache.commons.httpclient.methods.{GetMethod,PostMethod,PutMethod}"
      - okhttp3.Request.Builder.url
      - retrofit2.Retrofit.Builder.baseUrl
      - org.jsoup.Jsoup.connect
      - "kong.unirest.Unirest.{get,post,put,delete}"
      - "org.asynchttpclient.AsyncHttpClient.{prepareGet,preparePost}"
      - "org.eclipse.jetty.client.HttpClient.{GET,POST,newRequest}"
      - "cn.hutool.http.{HttpUtil,HttpRequest}.{get,post,createGet,createPost,downloadFile}"
    kind: ssrf
sanitizers:
  - {match: org.jsoup.Jsoup.clean, clears: [xss]}
propagators:
  - {match: "*.{addParameter,addQueryParameter,addPathSegment}", from: self}
examples:
  - |
    import javax.servlet.http.HttpServletRequest;
    import okhttp3.Request;
    import org.apache.http.client.methods.HttpGet;
    class Previews {
      void fetch(HttpServletRequest request) {
        String link = request.getParameter("link");
        new HttpGet(link); // flow: ssrf
        new Request.Builder().url(link); // flow: ssrf
        new HttpGet("https://example.com/preview?of=" + link); // clean
      }
    }
