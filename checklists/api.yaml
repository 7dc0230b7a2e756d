domain: api
languages: [python, javascript, java, go, php, ruby, csharp, kotlin]
checklist:
  - id: api.authentication
    title: Every entry point needs a login unless it is meant to be public
    look_for: >-
      Go through the routes that have no guard. For each, decide whether a stranger may call it.
    why: One forgotten route undoes the login on all the others.
    good: A guard applies to the whole router, and the public routes are a short, explicit list.
    cwe: 306
    asvs: 8.2.1
    evidence:
      cwes: [862]
      routes:
        - 'guard:none'
      regex:
        - 'permitAll\(|AllowAny|AllowAnonymous|@Public\(|withoutMiddleware\('
        - '^\s*@\w+\.(route|get|post|put|patch|delete)\(|\.add_(route|get|post|put|delete|url_rule)\(|^\s*(re_)?path\('
        - '\b(app|router|server|api|routes?|r|mux)\.(get|post|put|patch|delete|all)\(\s*["''`]/|HandleFunc\(|Route::\w+\('
        - '@(Get|Post|Put|Patch|Delete|Request)Mapping|@(Get|Post|Put|Patch|Delete|Path)\(|#\[Route\(|\[Http(Get|Post|Put|Delete)'
    example:
      app.py: '@app.post("/orders")'
      server.js: router.get("/orders", listOrders);
      Orders.java: '@GetMapping("/orders")'

  - id: api.roles
    title: Privileged actions check the caller's role
    look_for: >-
      Compare the handlers that change data with the few that check a role. Look for a check that is
      defined but unused, commented out, or made only in the page.
    why: Hiding a button does not stop a request to the URL behind it.
    good: >-
      The server checks a role or permission on each privileged action, with one shared mechanism.
    cwe: 862
    asvs: 8.2.1
    evidence:
      cwes: [285, 863, 269]
      routes:
        - 'method:POST,PUT,PATCH,DELETE guard:none'
        - 'path:admin,manage,internal,staff,role'
      regex:
        - '^\s*(#|//).*(is_?admin|authori[sz]e|_required|has_?role|require_?(auth|role|admin))\w*\s*([,(){]|$)'
        - '@(Pre|Post)?Authori[sz]e\w*|@Secured|@Roles|(admin|staff|role|permission)s?_required|has_?(Any)?(Role|Authority|perm)\w*\(|require_?(admin|role)'
        - '(route|path|mapping|get|post|put|delete)\w*\(.*["'']/?([\w/]*/)?(admin|manage|internal)'
        - 'add_(route\(\s*["''](POST|PUT|PATCH|DELETE)|post\(|put\(|delete\()|\.(post|put|patch|delete)\(\s*["''`]/|@(Post|Put|Patch|Delete)Mapping|methods\s*=.*(POST|PUT|DELETE)'
        - 'is_?(admin|superuser|staff)'
    example:
      app.py: '# @admin_required'

  - id: api.ownership
    title: A record is served only to its owner
    look_for: >-
      Follow each id in a path, query or body to its look-up. Check that the look-up, or a test
      after it, involves the current user.
    why: Ids are easy to guess or collect, so a login alone opens everybody's records.
    good: Queries are scoped to the caller, and the caller's identity comes from the session alone.
    cwe: 639
    asvs: 8.2.2
    evidence:
      routes:
        - 'path:{,<,:'
      regex:
        - '(params|query|body|args|form|match_info|_GET|_POST|_REQUEST)(\.get\(|\[|\.)["'']?\w*id\b|(getParameter|Param|FormValue)\("\w*id"'
        - '(route|path|mapping|get|post|put|delete)\w*\(.*["''][^"'']*/[{<:](\w+:)?\w*(id|pk)\b|@PathVariable'
        - 'get_object_or_404\(|findBy(Id|Pk)\(|findOrFail\(|\.get\((pk|id)\s*='
    example:
      app.py: order = Order.objects.get(id=request.args["order_id"])

  - id: api.tenants
    title: One tenant cannot reach another's data
    look_for: >-
      Find where the tenant is chosen. Check exports, caches, searches and background jobs for the
      same filter.
    why: >-
      A tenant id taken from the request, or one query without it, crosses the boundary between
      customers.
    good: The tenant comes from the session, and the data layer applies it to every query.
    cwe: 668
    asvs: 8.4.1
    evidence:
      regex:
        - 'x-tenant|(tenant|organi[sz]ation|\borg|workspace|company)_?id\b'
    example:
      app.py: tenant_id = request.headers["X-Tenant"]

  - id: api.binding
    title: A request can set only the fields meant for it
    look_for: >-
      Look for a whole request body bound to a stored object, and for roles or flags read from the
      request.
    why: An extra field in the body can make its sender an administrator.
    good: Each operation has its own input type, holding only what the caller may set.
    cwe: 915
    asvs: 15.3.3
    evidence:
      regex:
        - '(body|form|json|params|data|_POST)(\.get\(|\[|\.)["'']?(role|is_?admin|admin|verified|owner)\b'
        - '(create|update\w*|assign|fill|save|insert\w*)\(.*(req\.body\s*[,)]|request->all\(\))|\.\.\.req\.body|\*\*request\.|@ModelAttribute|permit!'
    example:
      users.js: await User.update(req.body);

  - id: api.exposure
    title: Responses hold only what the caller needs
    look_for: >-
      Look for stored objects that are serialised whole. Check them for hashes, tokens and other
      people's details.
    why: The client may hide a field, but anyone can read the response.
    good: Each response is built from a list of fields.
    cwe: 200
    asvs: 15.3.1
    evidence:
      cwes: [213]
      regex:
        - '(json|jsonify|send|json_response|json_encode|ok)\((await )?\$?\w*(user|account|customer|profile|member)s?\b|\.__dict__\)|model_to_dict\(|fields\s*=\s*["'']__all__|<(List<)?(User|Account)>+ \w+\('
    example:
      app.py: return jsonify(user)

  - id: api.session-fixation
    title: Logging in starts a new session
    look_for: >-
      Read where a login stores the user in the session. The session's id must change just before
      that.
    why: Otherwise an id that an attacker planted before the login becomes a logged-in session.
    good: The login discards the old session and issues a new id, as does any rise in privilege.
    cwe: 384
    asvs: 7.2.4
    evidence:
      regex:
        - 'session(\[["'']|\.)(user|uid|account|login|logged|auth)\w*(["'']\])?\s*=[^=]|session\w*(\(\w*\))?\.(setAttribute|put|set)\(\s*["'']\w*(user|auth|login)'
        - 'sessionFixation|session\.regenerate|session\(\)->regenerate|session_regenerate_id|changeSessionId|cycle_key\(|new_session\(|RenewToken\(|formLogin\('
    example:
      app.py: session["user_id"] = user.id

  - id: api.logout
    title: Sessions end on logout and expire
    look_for: >-
      Read the logout handler and the session lifetime. Check what a password change does to other
      sessions.
    why: A session that outlives its logout stays usable by whoever copied it.
    good: The server destroys the session, and enforces idle and absolute timeouts.
    cwe: 613
    asvs: 7.4.1
    evidence:
      regex:
        - '(def|function|func|void|String) \w*(log|sign)_?out|["'']/(log|sign)-?out|\.logout\(|Logout\w* ='
        - 'session\w*(\(\))?\.(destroy|invalidate|flush|clear)\(|session_destroy|SESSION_(COOKIE_AGE|LIFETIME)|expiresIn|setMaxInactiveInterval'
    example:
      app.py: 'def logout(): ...'

  - id: api.cookies
    title: Cookies are Secure, HttpOnly and SameSite
    look_for: >-
      Read each place that sets a cookie or configures the session. Note flags that are false,
      absent or commented out.
    why: >-
      A cookie without these flags can be read by script, sent in clear, or sent from another site.
    good: Every cookie that identifies a user has all three, and a narrow domain.
    cwe: 614
    asvs: 3.3.1
    evidence:
      rules: ['spring-cookie-*', 'spring-session-*']
      cwes: [1004, 1275]
      regex:
        - '(http_?only|setSecure|\bsecure)["'']?\s*[:=(]\s*false|samesite\W+none'
        - '^\s*(#|//)\s*\W?(http_?only|secure|samesite)\W?\s*[:=]'
        - 'set_?cookie\(|\.cookie\(|new Cookie\(|http\.Cookie\{|ResponseCookie\.|\bsession\(\{|cookieSession\(|SESSION_COOKIE_(SECURE|HTTPONLY|SAMESITE|DOMAIN)|http_?only'
    example:
      app.py: response.set_cookie("sid", sid, httponly=False)

  - id: api.csrf
    title: Requests that change state cannot be forged
    look_for: >-
      If a cookie authenticates, find the CSRF check and confirm that it runs. Look for GET routes
      that change data.
    why: The browser adds cookies to requests that any other site makes it send.
    good: Every changing request needs a token or a checked Origin, and GET changes nothing.
    cwe: 352
    asvs: 3.5.1
    evidence:
      routes:
        - 'method:GET path:delete,remove,update,transfer,approve,disable'
      regex:
        - '^\s*(#|//).*(csrf|xsrf|csurf)\w*\s*([,(.''"]|$)|csrf.*disable|csrf_exempt|skip_forgery'
        - '\b(csrf|xsrf|csurf)(Protection)?\(|csrf_?(middleware|protect|token)'
    example:
      Security.java: http.csrf().disable();

  - id: api.passwords
    title: Passwords are never stored or compared in clear
    look_for: >-
      Follow a password from registration to the database, and from the login to its comparison.
    why: >-
      A leaked table of plain or quickly hashed passwords opens these accounts and others elsewhere.
    good: A slow, salted hash made for passwords, checked by the library that made it.
    cwe: 916
    asvs: 11.4.2
    evidence:
      rules: [secret-seeded-password, '*-password-validators']
      cwes: [256, 257, 759]
      regex:
        - '(md5|sha1|sha256|sha512)\w*\(.*(passw|pwd)|NoOpPasswordEncoder|withDefaultPasswordEncoder'
        - 'password\w*(\(\))?\s*(===?|\.equals\()\s*(?!None|null|nil|undefined|["''=\s])|(compare|check|verify)_?password'
        - 'bcrypt\.|BCryptPassword|argon2|scrypt|pbkdf2|password_hash\('
    example:
      app.py: 'if user.password == password: ...'

  - id: api.guessing
    title: Logins and codes cannot be guessed at speed
    look_for: Find the throttle on logins, resets and one-time codes. Check what it is keyed on.
    why: Without one, leaked password lists and six-digit codes fall in minutes.
    good: Attempts are limited for each account and each address, and a code dies after a few tries.
    cwe: 307
    asvs: 6.3.1
    evidence:
      routes:
        - 'method:POST path:login,signin,token,otp,verify,reset'
      regex:
        - 'rate_?limit|throttl|lockout|(failed|login)_?attempts|captcha'
        - '["'']/(\w+/)*(login|signin|sign-in|otp)\b|def login\('
    example:
      app.py: '@app.post("/login")'

  - id: api.enumeration
    title: Replies do not reveal which accounts exist
    look_for: Compare what login, registration and reset answer for a known and an unknown account.
    why: A list of real accounts makes guessing and phishing far cheaper.
    good: The message, the status and the time taken are the same in both cases.
    cwe: 204
    asvs: 6.3.8
    evidence:
      cwes: [203]
      regex:
        - '(user(name)?|account|e-?mail) (was )?(not found|does ?n.?o?t exist|already|is not registered)|no such (user|account)|(invalid|unknown|wrong|incorrect) (user(name)?|password|e-?mail)["''.!]'
    example:
      app.py: return "User not found"

  - id: api.reset
    title: A password reset proves who is asking
    look_for: >-
      Follow the reset token: how it is made, how long it lives, whose password it changes, and
      where the link's host comes from.
    why: A weak reset is a second way to log in as anyone.
    good: >-
      The token is random, short-lived, single-use and tied to one account. The host is configured.
    cwe: 640
    asvs: 6.4.3
    evidence:
      cwes: [620]
      routes:
        - 'path:reset,forgot,recover'
      regex:
        - 'reset_?(token|code|link)|(forgot|reset|change|recover)[_-]?password|password[_-]?reset|security_?(question|answer)'
    example:
      app.py: link = f"https://{request.host}/reset?t={reset_token}"

  - id: api.tokens
    title: Signed tokens are verified before they are believed
    look_for: >-
      Check each place that reads a JWT for the signature, a fixed algorithm, the expiry, the issuer
      and the audience.
    why: A token that is only decoded says whatever its sender likes.
    good: >-
      One function verifies with configured keys and one algorithm. Headers never choose the key.
    cwe: 347
    asvs: 9.1.1
    evidence:
      cwes: [345]
      regex:
        - 'verify_signature|ignoreExpiration|ParseUnverified|parseClaimsJwt\(|parseUnsecured|algorithms?\W+none|\b(jku|kid)["'']'
        - 'jw[ts]\.(decode|verify|sign|encode|Parse\w*|require)\(|Jwts\.parser|JWT::decode|jwtVerify\('
    example:
      app.py: 'claims = jwt.decode(token, options={"verify_signature": False})'

  - id: api.oauth
    title: Single sign-on is tied to the browser that began it
    look_for: >-
      Read the callback. Check `state` or PKCE, the redirect address, and how an identity is matched
      to an account.
    why: >-
      An unbound callback logs a victim into the attacker's account, or hands over the victim's
      code.
    good: State and PKCE are verified, and accounts are matched by issuer and subject, not by email.
    cwe: 1390
    asvs: 10.2.1
    evidence:
      routes:
        - 'path:oauth,callback,saml,sso'
      regex:
        - 'redirect_?uri|code_?verifier|authorization_code|id_token|SAMLResponse|oauth2Login'
    example:
      app.py: token = client.fetch_token(redirect_uri=uri)

  - id: api.cors
    title: Cross-origin access is granted to a fixed list
    look_for: >-
      Look for a wildcard, a reflected Origin or a loose pattern, above all together with
      credentials.
    why: Any site that the user visits could then read their data through their browser.
    good: Origins are compared whole with a short list, and `null` is not on it.
    cwe: 942
    asvs: 3.4.2
    evidence:
      cwes: [346]
      regex:
        - 'Access-Control-Allow-(Origin|Credentials)|\bcors\(|@CrossOrigin|allow(ed)?_?(all_?)?origin|CORS_ORIGIN|enableCors'
    example:
      app.py: CORS(app, supports_credentials=True)

  - id: api.redirects
    title: Redirects stay on the site
    look_for: Trace the target of each redirect. Try `//host` and `/\host` against any check.
    why: A link on a trusted domain that lands elsewhere serves phishing and steals sign-on codes.
    good: Targets are named routes, or are parsed and compared with an allow-list.
    cwe: 601
    asvs: 3.7.2
    evidence:
      regex:
        - 'redirect\w*\(.*(req\.|request\.|next|return_?(to|url)|target|\burl\b(?!\())|["'']redirect:["'']\s*\+|Location: .*\$|HTTP(Found|SeeOther)\((?!["''])'
    example:
      app.py: return redirect(request.args["next"])

  - id: api.validation
    title: Input is checked for type, size and range
    look_for: >-
      Look at handlers that read a raw body. See what happens to an object in place of a string, or
      a huge or negative number.
    why: Most injection and logic flaws begin with a value of a shape that nobody expected.
    good: A schema at the boundary rejects unknown fields and bounds every value.
    cwe: 20
    asvs: 2.2.1
    evidence:
      routes:
        - 'method:POST,PUT,PATCH'
      regex:
        - 'request\.(get_json\(|json\b|post\(\))|req\.body\b|@RequestBody|php://input|NewDecoder\(\w+\.Body|(Should)?BindJSON\('
      unless: '@Valid'
    example:
      app.py: data = request.get_json()

  - id: api.uploads
    title: Uploads are limited, renamed and never executed
    look_for: >-
      Check each upload's size limit, type check, stored name and folder, and the headers it is
      served with.
    why: An upload can become a script on the server, or a page on the application's origin.
    good: Files get generated names outside the web root, and are served as attachments.
    cwe: 434
    asvs: 5.2.2
    evidence:
      regex:
        - 'request\.files|req\.files?\b|UploadFile|MultipartFile|multer\(|\$_FILES|FormFile\(|move_uploaded_file|getOriginalFilename|IFormFile'
    example:
      app.py: upload = request.files["avatar"]

  - id: api.limits
    title: A caller cannot ask for unbounded work
    look_for: >-
      Look for page sizes, batch lengths and body sizes that the caller sets, and for costly routes
      with no quota.
    why: One cheap request can exhaust memory, the database or a paid service.
    good: Each size has a server-side maximum, and costly operations are rate-limited.
    cwe: 770
    asvs: 2.4.1
    evidence:
      cwes: [400]
      routes:
        - 'path:export,search,report,bulk,batch'
      regex:
        - '(args|query|params|GET)(\.get\(|\[|\.)["'']?(limit|size|count|per_?page|page_?size)\b(?!["'']\] = )|(Param|Parameter|Query|FormValue)\("(limit|size|count)|MAX_CONTENT_LENGTH|MaxBytesReader'
    example:
      app.py: limit = int(request.args.get("limit"))

  - id: api.business-rules
    title: Prices and steps are decided on the server
    look_for: >-
      Look for amounts, discounts and states that arrive in the request. Try a negative value, a
      repeat and a skipped step.
    why: These requests are well formed, so no scanner or firewall notices them.
    good: The server computes totals from its own records, and enforces the order of steps.
    cwe: 840
    asvs: 2.3.2
    evidence:
      cwes: [841, 602]
      routes:
        - 'path:checkout,pay,transfer,refund,coupon,withdraw'
      regex:
        - '(body|form|json|args|params|data|_POST)(\.get\(|\[|\.)["'']?(price|total|amount|discount|coupon|quantity|balance)|@RequestParam.*(price|total|amount|discount|quantity)'
    example:
      app.py: total = int(request.form["total"])

  - id: api.races
    title: Limited things cannot be spent twice
    look_for: >-
      Find where a balance, a stock level or a single-use code is read, tested and then written.
    why: Parallel requests all pass the test before any of them writes.
    good: One conditional update, a row lock or a unique constraint makes the step atomic.
    cwe: 362
    asvs: 2.3.4
    evidence:
      cwes: [367]
      regex:
        - '(balance|stock|credits|quota|remaining)\w*\s*(-=|>=|<=?)\s|setBalance\(|redeem\w*\(|select_for_update|\bFOR UPDATE["'';]'
    example:
      app.py: account.balance -= amount

  - id: api.webhooks
    title: Incoming webhooks are authenticated
    look_for: >-
      Read each receiver. The signature must cover the raw body and a timestamp, and be compared in
      constant time.
    why: An unsigned callback lets anyone report a payment or start a deployment.
    good: The signature is verified before parsing, and old or repeated events are refused.
    cwe: 345
    asvs: 4.1.5
    evidence:
      routes:
        - 'path:hook,ipn,notify'
      regex:
        - '["'']/[\w/-]*webhook|-Signature|construct_?Event\('
    example:
      app.py: '@app.post("/webhooks/payments")'

  - id: api.proxy-headers
    title: Headers that the client can set decide nothing
    look_for: >-
      See what `X-Forwarded-For`, `Host` and identity headers are used for, and which proxy
      overwrites them.
    why: A forged header can pass an address check, dodge a rate limit or poison a link.
    good: Only a known proxy's values are read, through the framework's own setting.
    cwe: 348
    asvs: 4.1.3
    evidence:
      cwes: [290, 807]
      regex:
        - 'x[-_](forwarded[-_](for|host|user)|real[-_]ip|user[-_]id|original[-_]url)|trust proxy|ProxyFix|HTTP_HOST|headers\.host|getHeader\("host'
    example:
      app.py: address = request.headers["X-Forwarded-For"]

  - id: api.errors
    title: Errors tell the caller nothing about the inside
    look_for: Read the error handlers, and each place that puts an exception's text in a response.
    why: Stack traces and database messages show an attacker what to try next.
    good: Callers get a generic message and a reference. The detail goes to the log.
    cwe: 209
    asvs: 16.5.1
    evidence:
      regex:
        - 'format_exc\(|\berr(or)?\.stack|printStackTrace\(\w|errorhandler\(|@ExceptionHandler'
        - '(return|send|json|echo|die|http\.Error)\b.*(str\((e|ex|exc|err)\)|(\.|->)getMessage\(\)|\berr(or)?\.(message|Error\(\)))'
    example:
      app.py: 'return {"error": str(exc)}, 500'

  - id: api.log-content
    title: Logs hold no secrets and no forged lines
    look_for: >-
      Look for passwords, tokens, headers and whole bodies in log calls, and for input logged with
      its line breaks.
    why: Logs are read by more people, and kept longer, than the data that they copy.
    good: Logs are structured, and sensitive fields are removed in one place.
    cwe: 532
    asvs: 16.2.5
    evidence:
      cwes: [117]
      regex:
        - '(\blog(ger|ging)?|console)(\.|->|::)\w+\(.*(passw|token|secret|api_?key|authorization|cookie|\.headers|\.body|username)'
    example:
      app.py: logger.info("login %s %s", name, password)

  - id: api.audit-trail
    title: Security events leave a trail
    look_for: Check that logins, refusals, and changes to roles and credentials are each recorded.
    why: An intrusion that leaves no record can be neither noticed nor measured.
    good: >-
      Each event names who, what, when and from where, in a log that the application cannot edit.
    cwe: 778
    asvs: 16.3.1
    evidence:
      rules: ['terraform-audit-*']
      regex:
        - 'audit_?(log|event|trail)|login_?fail|AuthenticationFailure|AccessDenied|PermissionDenied|HTTPForbidden|(abort|status)\(40[13]\)'
    example:
      app.py: abort(403)

  - id: api.graphql
    title: GraphQL queries are bounded and authorised by field
    look_for: >-
      Check limits on depth, aliases and batches, the introspection setting, and authorisation in
      nested resolvers.
    why: >-
      One query can multiply into millions of look-ups, or reach a record through an unguarded edge.
    good: >-
      Cost limits apply, and each resolver relies on the same access rules as the rest of the API.
    cwe: 400
    asvs: 4.3.1
    evidence:
      rules: ['*-graphql-*']
      regex:
        - 'introspection|graphiql|ApolloServer\(|GraphQL(View|Router)|graphqlHTTP|depthLimit|@(Query|Mutation)Mapping'
    example:
      server.js: 'const server = new ApolloServer({ schema, introspection: true });'

  - id: api.websockets
    title: WebSockets check the origin and each message
    look_for: >-
      Read the handshake for an Origin check and a login, and each message handler for
      authorisation.
    why: Browsers let any site open a socket with the user's cookies.
    good: The handshake allows listed origins only, and messages are checked like requests.
    cwe: 1385
    asvs: 4.4.2
    evidence:
      regex:
        - 'Check_?Origin|WebSocket\.?Server\(|WebSocketResponse\(|\.websocket\(|@ServerEndpoint|@MessageMapping|\.on\(["'']connection|WebsocketConsumer\)'
    example:
      app.py: '@app.websocket("/live")'
