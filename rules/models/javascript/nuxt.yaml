# Nuxt imports these names of h3 by itself, so the file always applies.
language: javascript
sources:
  - match: "{h3.,}{getQuery,readBody,readRawBody,readFormData,readMultipartFormData,getRouterParam,getRouterParams,getRequestHeader,getRequestHeaders}"
sinks:
  - {match: "{h3.,}sendRedirect", at: "arg[2]!", kind: redirect}
  - {match: "{h3.,}proxyRequest", at: "arg[2]!", kind: ssrf}
  - {match: $fetch, at: "arg[1]!", kind: ssrf}
  - {match: navigateTo, at: "arg[1]!", kind: redirect, when: {"arg[2].external": true}}
examples:
  - |
    export default defineEventHandler(async (event) => {
      const { to } = getQuery(event);
      await $fetch("/api/visits?to=" + to); // clean
      return sendRedirect(event, to); // flow: redirect
    });
