# Frameworks whose handlers take the Fetch API's request: Next.js, SvelteKit, Remix and Astro.
language: javascript
packages: [next, "@sveltejs/kit", "@remix-run", astro]
types:
  http.IncomingMessage: [next.NextApiRequest, next.GetServerSidePropsContext.req]
  http.ServerResponse: [next.NextApiResponse, next.GetServerSidePropsContext.res]
  next/server.NextRequest: [next.RouteEvent.request]
  next/router.Router: ["next/{router,navigation}.useRouter()", next/router]
sources:
  - match: "next/server.NextRequest.{json,text,formData,arrayBuffer,body,headers,cookies}"
  - match: [next/server.NextRequest.nextUrl.searchParams, next.RouteEvent.params, "next.RouteEvent.{url.searchParams,cookies.get,searchParams}"]
  # The host is the server's own, so a URL built on this one leads nowhere else.
  - {match: next/server.NextRequest.url, kinds: [sql, command, argument, code, template, path, xss, ldap, xpath, regex]}
  - {match: URL, at: return.searchParams, when: {"arg[1]": "NextRequest.url$"}}
  - match: ["next.GetServerSidePropsContext.{query,params,resolvedUrl}", "next/headers.{headers,cookies}"]
  - {match: [next/router.Router.query, "next/navigation.{useSearchParams,useParams}"], kinds: [dom-xss, selector, code, redirect, pollution]}
sinks:
  - {match: ["next/server.NextResponse.redirect", Response.redirect, "next/navigation.{redirect,permanentRedirect}", "@remix-run/node.redirect"], at: "arg[1]!", kind: redirect}
  - {match: "@sveltejs/kit.redirect", at: "arg[2]!", kind: redirect}
  - {match: "next/router.Router.{push,replace}", at: "arg[1]!", kind: redirect}
  - {match: [Response, next/server.NextResponse], at: "arg[1]!", kind: xss, unless_near: '(?s)\A(?!.*text/html)'}
propagators:
  - {match: [Response.json, next/server.NextResponse.json]}
entrypoints:
  - {decorator: use server, taints: "param[*]"}
  - {file: '(^|/)pages/api/', names: [default], params: [http.IncomingMessage, http.ServerResponse]}
  - {file: '(^|/)app/(.*/)?route\.[jt]s$', names: &methods [GET, POST, PUT, PATCH, DELETE, HEAD, OPTIONS], params: [next/server.NextRequest, next.RouteEvent]}
  - {file: '(^|/)middleware\.[jt]s$', names: [middleware, default], params: [next/server.NextRequest]}
  - {file: '(^|/)pages/', names: [getServerSideProps], params: [next.GetServerSidePropsContext]}
  - {file: '(^|/)app/(.*/)?page\.[jt]sx?$', names: [default, generateMetadata], params: [next.RouteEvent]}
  - {file: '(^|/)(\+server|pages/.*)\.[jt]s$', names: *methods, params: [next.RouteEvent]}
  - {file: '(^|/)(\+(page|layout)\.server|app/routes/.*)\.[jt]sx?$', names: [load, loader, action], params: [next.RouteEvent]}
examples:
  - app/api/run/route.ts: |
      import { NextResponse } from "next/server";
      import { execSync } from "child_process";
      export async function POST(request) {
        const { name } = await request.json();
        execSync(`id ${name}`); // flow: command
        return NextResponse.redirect(new URL("/done", request.url)); // clean
      }
  - app/actions.ts: |
      "use server";
      import { redirect } from "next/navigation";
      export async function leave(form: FormData) {
        redirect(form.get("to")); // flow: redirect
      }
      function own(to: string) {
        redirect(to); // clean
      }
