domain: angular
languages: [typescript, html]
checklist:
  - id: angular.bypasses
    title: The sanitiser is bypassed only for constants
    look_for: Trace the argument of each `bypassSecurityTrust` call, including those inside a pipe.
    why: The call switches off the protection that Angular gives by default.
    good: Only constants, or HTML that a maintained sanitiser has just cleaned, are trusted.
    cwe: 79
    asvs: 1.3.1
    evidence:
      regex:
        - 'bypassSecurityTrust\w+\(|\|\s*(safe|trust)(Html|Url|Resource)\w*'
    example:
      app.component.ts: this.html = this.sanitizer.bypassSecurityTrustHtml(comment);

  - id: angular.dom
    title: Components do not write to the DOM directly
    look_for: Look for `nativeElement`, `document` and renderer calls that set HTML or a URL.
    why: Angular sanitises bindings only. Direct writes pass it by.
    good: Content is bound in the template, as text where possible.
    cwe: 80
    asvs: 3.2.2
    evidence:
      regex:
        - '\.(inner|outer)HTML\s*\+?=|insertAdjacentHTML\(|document\.write\(|setProperty\(.*innerHTML|createElement\(["'']script'
        - '\[innerHTML\]'
    example:
      app.component.ts: this.host.nativeElement.innerHTML = text;

  - id: angular.templates
    title: Templates are compiled ahead of time
    look_for: >-
      Look for templates joined from strings, for run-time compilation, and for server-rendered
      values inside an Angular template.
    why: A template is trusted code, so text that enters one is executed.
    good: Every template is a constant, built with the AOT compiler.
    cwe: 1336
    asvs: 1.3.7
    evidence:
      paths: ['angular.json']
      regex:
        - 'compileModule\w*\(|JitCompiler|\$compile\(|template:.*(\$\{|["'']\s*\+)|"aot":\s*false'
    example:
      app.component.ts: this.compiler.compileModuleAsync(module);

  - id: angular.guards
    title: Each route guard has a twin on the server
    look_for: List what the guards and role tests hide, then find the API's own check for each.
    why: The user controls the browser, and can skip any guard in it.
    good: Guards only shape navigation. The server decides access.
    cwe: 602
    asvs: 8.3.1
    evidence:
      regex:
        - 'can(Activate\w*|Match|Load)\s*[:(]|(ngIf|@if).*(admin|role)'
    example:
      app.component.ts: 'const routes = [{ path: "admin", canActivate: [adminGuard] }];'

  - id: angular.storage
    title: Browser storage holds no long-lived secret
    look_for: See what goes into local and session storage, and whether logging out clears it.
    why: Any script on the origin can read it, and it stays on a shared computer.
    good: Sessions live in HttpOnly cookies. Other stored data is harmless.
    cwe: 922
    asvs: 14.3.3
    evidence:
      rules: [js-token-in-web-storage]
      regex:
        - '(local|session)Storage\.setItem\(|document\.cookie\s*=|cookieService\.(set|put)\('
    example:
      app.component.ts: localStorage.setItem("token", token);

  - id: angular.interceptors
    title: Credentials go to the application's own API alone
    look_for: Read each interceptor that adds a token. Check that it tests the request's origin.
    why: An interceptor sees every request, including those to third parties.
    good: The header is added only when the URL's origin is on a list.
    cwe: 522
    asvs: 10.1.1
    evidence:
      regex:
        - 'implements HttpInterceptor|HttpInterceptorFn|setHeaders|withCredentials:\s*true|allowedDomains'
    example:
      app.component.ts: 'request = request.clone({ setHeaders: { Authorization: token } });'

  - id: angular.xsrf
    title: The XSRF token is sent and checked
    look_for: >-
      Check that the client's protection is on, and that its cookie and header names are the
      server's.
    why: Angular only copies a cookie into a header. The server must set one and check the other.
    good: Both halves are in place for every request that changes state.
    cwe: 352
    asvs: 3.5.1
    evidence:
      regex:
        - 'with(No)?Xsrf\w+\(|HttpClientXsrfModule|provideHttpClient\(|XSRF-TOKEN'
    example:
      app.component.ts: provideHttpClient(withNoXsrfProtection());

  - id: angular.navigation
    title: Navigation targets do not come from the URL
    look_for: Trace return addresses and other parameters into `location` and `window.open`.
    why: They can send the user to another site, or run a `javascript:` address.
    good: The router navigates, to paths inside the application.
    cwe: 601
    asvs: 3.7.2
    evidence:
      regex:
        - 'location\.(href\s*=[^=]|assign\(|replace\()|window\.open\(|returnUrl|redirectUrl'
    example:
      app.component.ts: window.location.href = params["returnUrl"];

  - id: angular.environments
    title: The bundle holds no secret
    look_for: Read the environment files and the production build options.
    why: Everything in them is sent to every visitor, and source maps add the comments.
    good: They hold public addresses and ids only, and source maps are not published.
    cwe: 540
    asvs: 13.3.1
    evidence:
      paths: ['angular.json']
      files: ['environment.ts', 'environment.*.ts']
      regex:
        - '"sourceMap":\s*true|(client_?secret|api_?key|private_?key)\s*[:=]\s*["'']'
    example:
      src/environments/environment.ts: 'export const environment = { production: true };'

  - id: angular.policy
    title: A content security policy backs the sanitiser
    look_for: >-
      Find the policy in the page, the build options or the server. Check for `unsafe-inline` and
      Trusted Types.
    why: It is what stops a script when one bypass turns out to be wrong.
    good: Scripts need a nonce or a hash, and Trusted Types are enforced.
    cwe: 693
    asvs: 3.4.3
    evidence:
      languages: [typescript, html, config, json]
      regex:
        - 'Content-Security-Policy|ngCspNonce|CSP_NONCE|autoCsp|require-trusted-types-for|<app-root'
    example:
      index.html: <app-root ngCspNonce="value"></app-root>
