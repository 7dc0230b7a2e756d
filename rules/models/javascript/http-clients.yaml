language: javascript
packages: [axios, node-fetch, cross-fetch, isomorphic-fetch, undici, got, ky, superagent, needle, request, request-promise, request-promise-native, phin, download, http-proxy, follow-redirects]
types:
  axios: ["axios.create()", "axios.{Axios,AxiosInstance}"]
  request: [request-promise, request-promise-native, "request.defaults()", phin]
  got: ["got.{extend,got}()", ky, "ky.{create,extend}()"]
  https: ["follow-redirects.{http,https}"]
sinks:
  - {match: "axios{,.request}", at: ["arg[1]!", "arg[1].url", "arg[1].baseURL"], kind: ssrf}
  - {match: "{axios,got,superagent,needle}.{get,post,put,patch,delete,head}", at: "arg[1]!", kind: ssrf}
  - {match: ["{node-fetch,cross-fetch,isomorphic-fetch,download}", "undici.{fetch,request,stream}", "got{,.stream}"], at: ["arg[1]!", "arg[1].url"], kind: ssrf}
  - {match: "request{,.get,.post,.put,.patch,.del,.delete,.head}", at: ["arg[1]!", "arg[1].url", "arg[1].uri"], kind: ssrf}
  - {match: [needle, superagent], at: "arg[2]!", kind: ssrf}
  - {match: "http-proxy.{createProxyServer,createProxy,createServer}.{web,ws}", at: "arg[3..].target", kind: ssrf}
examples:
  - |
    const axios = require("axios");
    module.exports = async (req, res) => {
      await axios.get(req.query.url); // flow: ssrf
      await axios({ url: `https://${req.query.host}/status` }); // flow: ssrf
      await axios.post("https://example.com/log", req.body); // clean
    };
