languages: javascript
rules:
  - id: js-password-fast-hash
    weakness: password-hash
    keywords: [createhash(, md5(, sha1(, sha256(]
    pattern: [$C.createHash($A).update($X), createHash($A).update($X), md5($X), sha1($X), sha256($X), CryptoJS.$H($X)]
    where: {X: (?i)passw|pwd, H: ^(?:MD5|SHA\d+)$}
    match: crypto.createHash("sha256").update(password)
    clean: crypto.createHash("sha256").update(file)
  - id: js-weak-hash
    weakness: weak-hash
    keywords: [md5, sha1, md4, sha-1]
    pattern: [$C.createHash($A), createHash($A), CryptoJS.MD5($$$), CryptoJS.SHA1($$$), "$C.subtle.digest($A, $$$)"]
    where: {A: '(?i)^.(?:md[45]|sha-?1).$'}
    unless_nearby: '(?i)etag|gravatar|cache|websocket|update\([\w.]*passw'
    match: crypto.createHash("md5")
    clean: crypto.createHash("sha256") // not md5
  - id: js-password-hash-cost
    weakness: password-hash
    title: Password hash with too low a cost
    severity: medium
    keywords: [bcrypt, pbkdf2]
    pattern: ["bcrypt.$H($P, $R)", "bcrypt.$H($P, $R, $$$)", bcrypt.$G($R), "$C.$K($P, $S, $N, $$$)"]
    where: {H: ^hash, G: ^genSalt, R: ^\d$, K: ^pbkdf2, N: '^\d{1,4}$'}
    match: ["bcrypt.hash(password, 4)", "crypto.pbkdf2Sync(p, s, 1000, 32, 'sha256')"]
    clean: bcrypt.hash(password, 12)
  - id: js-static-salt
    weakness: static-salt
    keywords: [pbkdf2, scrypt]
    pattern: $F($P, $S, $$$)
    where: {F: '(?:pbkdf2|scrypt)(?:Sync)?$', S: '^["''][^+]*$'}
    match: crypto.scryptSync(password, "salt", 32)
    clean: crypto.scryptSync(password, salt, 32)
  - id: js-weak-cipher
    weakness: weak-cipher
    confidence: high
    keywords: [cipheriv(, cryptojs.]
    pattern: ["$F($A, $$$)", CryptoJS.mode.ECB]
    where: {F: 'create(?:C|Dec)ipheriv$|CryptoJS\.(?:DES|TripleDES|RC4)\.encrypt$'}
    unless: '^[\w.]*ipheriv\(\s*(?!\s|.(?i:des|rc[24]|bf|blowfish|[\w-]*ecb))'
    match: ['crypto.createCipheriv("aes-128-ecb", key, null)', "CryptoJS.DES.encrypt(a, key)"]
    clean: crypto.createCipheriv("aes-256-gcm", key, iv)
  - id: js-cipher-without-iv
    weakness: static-iv
    confidence: high
    keywords: createcipher(
    pattern: crypto.createCipher($$$)
    match: crypto.createCipher("aes192", password)
    clean: crypto.createCipheriv("aes192", key, iv)
  - id: js-static-iv
    weakness: static-iv
    keywords: createcipheriv(
    pattern: $F($A, $K, $IV)
    where: {F: createCipheriv$, IV: '^(?:["''].{2}|Buffer\.alloc\(|Buffer\.from\(["''])'}
    match: crypto.createCipheriv("aes-256-cbc", key, Buffer.alloc(16, 0))
    clean: crypto.createCipheriv("aes-256-cbc", key, crypto.randomBytes(16))
  - id: js-short-key
    weakness: short-key
    keywords: moduluslength
    rule: {kind: pair, regex: '^modulusLength\s*:\s*(512|768|1024)$'}
    match: "generateKeyPairSync('rsa', {modulusLength: 1024})"
    clean: "generateKeyPairSync('rsa', {modulusLength: 4096})"
  - id: js-weak-random
    weakness: weak-random
    fix: Use crypto.randomBytes(), crypto.randomUUID() or crypto.getRandomValues().
    keywords: [math.random(, pseudorandombytes]
    pattern: [Math.random(), $C.pseudoRandomBytes($$$)]
    nearby: '(?i)token(?!iz|s\b)|secret|passw|session_?id|nonce|salt|\botp|csrf|api_?key|(?:reset|verif\w*|auth)_?code'
    match: const token = Math.random().toString(36)
    clean: const delay = Math.random() * 100
  - id: js-timing-compare
    weakness: timing
    fix: Use crypto.timingSafeEqual().
    keywords: createhmac(
    pattern: [$A === $B, $A !== $B, $A == $B, $A != $B]
    rule: {regex: '(?i)signature\b|digest\b|\bh?mac\b'}
    unless: 'length|typeof|null|undefined|["'']$'
    match: "const mac = crypto.createHmac('sha256', k); if (signature === given) ok()"
    clean: "const mac = crypto.createHmac('sha256', k); timingSafeEqual(signature, given)"
  - id: js-tls-verify-off
    weakness: tls-verification
    confidence: high
    keywords: [rejectunauthorized, strictssl]
    rule: {kind: pair, regex: '^["'']?(rejectUnauthorized|strictSSL)["'']?\s*:\s*false$'}
    match: "new https.Agent({rejectUnauthorized: false})"
    clean: "new https.Agent({rejectUnauthorized: true})"
  - id: js-old-tls
    weakness: old-tls
    keywords: [secureprotocol, minversion]
    rule: {kind: pair, regex: '^(secureProtocol\s*:\s*.(SSLv[23]|TLSv1(_1)?)_[a-z]|minVersion\s*:\s*.TLSv1(\.1)?.$)'}
    match: "tls.connect({minVersion: 'TLSv1'})"
    clean: "tls.connect({minVersion: 'TLSv1.2'})"
  - id: js-grpc-insecure
    weakness: cleartext
    severity: low
    keywords: createinsecure(
    pattern: $C.createInsecure()
    match: new Client(address, grpc.credentials.createInsecure())
    clean: new Client(address, grpc.credentials.createSsl())
  - id: js-jwt-none-algorithm
    weakness: jwt-unverified
    confidence: high
    keywords: algorithm
    requires: (?i)jwt|jsonwebtoken
    rule: {kind: pair, regex: '^algorithms?\s*:[^{]*["'']none["'']'}
    match: "jwt.verify(token, key, {algorithms: ['HS256', 'none']})"
    clean: "jwt.verify(token, key, {algorithms: ['HS256']})"
  - id: js-jwt-decode-only
    weakness: jwt-unverified
    keywords: [jwt.decode(, jsonwebtoken.decode(]
    pattern: [jwt.decode($T), "jwt.decode($T, $K, true)", jsonwebtoken.decode($T)]
    unless_file: \.verify\(
    match: const user = jwt.decode(token)
    clean: jwt.verify(token, key); jwt.decode(token)
  - id: js-jwt-expiry-ignored
    weakness: token-lifetime
    keywords: ignoreexpiration
    rule: {kind: pair, regex: '^ignoreExpiration\s*:\s*true$'}
    match: "jwt.verify(token, key, {ignoreExpiration: true})"
    clean: "jwt.verify(token, key, {ignoreExpiration: false})"
  - id: js-cookie-not-secure
    weakness: cookie-secure
    keywords: [.cookie(, .setcookie(, cookies.set(]
    pattern: ["$R.$F($N, $V)", "$R.$F($N, $V, $O)"]
    where: {R: '^(?:res|response|reply|ctx\.cookies)\b', F: '^(?:cookie|setCookie|set)$', N: '(?i)sess|token|auth|jwt|user|login|remember|sid\b', O: '^\{(?!(?s:.*)\.\.\.)'}
    unless: '\bsecure\b(?!\s*:\s*false)|^res\w*\.set\('
    match: ["res.cookie('token', token)", "res.cookie('sid', id, {secure: false})"]
    clean: ["res.cookie('token', token, {secure: true})", "res.cookie('theme', 'dark')"]
  - id: js-session-cookie-not-secure
    weakness: cookie-secure
    keywords: session(
    requires: (?:express|cookie)-session
    pattern: [session($O), cookieSession($O), expressSession($O)]
    where: {O: '^\{'}
    unless: '(?m)^[^/\n]*\bsecure\b(?!\s*:\s*false)|\.\.\.'
    match: "require('express-session'); app.use(session({secret}))"
    clean: "require('express-session'); app.use(session({secret, cookie: {secure: true}}))"
  - id: js-cookie-not-httponly
    weakness: cookie-httponly
    keywords: httponly
    rule: {kind: pair, regex: '^httpOnly\s*:\s*false$'}
    unless_nearby: (?i)[cx]srf
    match: "res.cookie('sid', id, {httpOnly: false})"
    clean: "res.cookie('sid', id, {httpOnly: true})"
  - id: js-session-not-renewed
    weakness: session-fixation
    confidence: low
    keywords: req.session.user
    pattern: req.session.$K = $V
    where: {K: '^user(?:_?[iI]d|name)?$', V: '^(?!null|undefined)'}
    requires: (?i)password
    unless_file: '(?m)^[^/\n]*\.regenerate\('
    match: if (check(password)) req.session.userId = user.id
    clean: if (check(password)) req.session.regenerate(() => { req.session.userId = user.id })
  - id: js-token-in-web-storage
    title: Credential kept in web storage
    cwe: 922
    severity: low
    reason: Any script on the origin can read web storage, so one XSS flaw gives the credential away.
    fix: Keep the session in an HttpOnly cookie.
    keywords: localstorage.setitem
    pattern: ["localStorage.setItem($K, $V)", "window.localStorage.setItem($K, $V)"]
    where: {K: (?i)token|jwt|passw|secret}
    match: localStorage.setItem("token", token)
    clean: localStorage.setItem("theme", theme)
  - id: js-cors-any-origin
    weakness: cors
    keywords: [cors(]
    pattern: [$A.use(cors()), cors($O), $A.enableCors(), $A.enableCors($O)]
    where: {O: 'origin\s*:\s*(?:true|["'']\*)'}
    match: ["app.use(cors({origin: true, credentials: true}))", app.use(cors())]
    clean: "app.use(cors({origin: ['https://shop.test']}))"
  - id: js-post-message-any-origin
    weakness: origin
    severity: low
    keywords: postmessage(
    pattern: $W.postMessage($M, $O)
    where: {O: '^.\*.$', M: (?i)token|secret|passw|session|auth|user|cookie}
    match: parent.postMessage({token}, "*")
    clean: parent.postMessage({token}, "https://shop.test")
  - id: js-message-origin-unchecked
    weakness: origin
    confidence: low
    keywords: ["listener('message'", 'listener("message"']
    pattern: window.addEventListener($E, $H)
    where: {E: ^.message.$, H: '=>|function'}
    unless: origin|\.source\b
    match: window.addEventListener("message", e => run(e.data))
    clean: window.addEventListener("message", e => e.origin === SHOP && run(e.data))
  - id: js-error-handler-in-production
    weakness: error-detail
    keywords: errorhandler()
    requires: '["'']errorhandler["'']'
    pattern: $A.use($H())
    where: {H: (?i)^errorhandler$}
    rule: {not: {inside: {kind: if_statement, stopBy: end}}}
    match: const errorhandler = require("errorhandler"); app.use(errorhandler())
    clean: const errorhandler = require("errorhandler"); if (dev) { app.use(errorhandler()) }
  - id: js-directory-listing
    weakness: listing
    keywords: serveindex(
    pattern: serveIndex($$$)
    match: app.use("/files", serveIndex("files"))
    clean: app.use("/files", express.static("files"))
  - id: js-helmet-protection-off
    weakness: protection-off
    keywords: helmet(
    pattern: helmet($O)
    where: {O: '(?:contentSecurityPolicy|frameguard|hsts|noSniff|xFrameOptions)\s*:\s*false'}
    match: "helmet({contentSecurityPolicy: false})"
    clean: helmet()
  - id: js-csrf-check-off
    weakness: csrf
    keywords: [csrfprevention, checkorigin, "csrf:"]
    rule: {kind: pair, regex: '^(csrfPrevention|checkOrigin|csrf)\s*:\s*false$'}
    match: "new ApolloServer({csrfPrevention: false})"
    clean: "new ApolloServer({csrfPrevention: true})"
  - id: js-graphql-debugging
    weakness: debug
    severity: low
    keywords: [graphiql, includestacktrace]
    rule: {kind: pair, regex: '^(graphiql|includeStacktraceInErrorResponses)\s*:\s*true$'}
    match: "graphqlHTTP({schema, graphiql: true})"
    clean: "graphqlHTTP({schema, graphiql: dev})"
  - id: js-electron-unsafe-window
    title: Electron window without isolation
    cwe: 653
    severity: high
    reason: Script in the page reaches Node's API, so one XSS flaw runs commands on the user's computer.
    fix: Keep context isolation and web security on, and expose a narrow API from a preload script.
    keywords: [nodeintegration, contextisolation, websecurity]
    rule: {kind: pair, regex: '^(nodeIntegration\s*:\s*true|(contextIsolation|webSecurity)\s*:\s*false)$'}
    match: "new BrowserWindow({webPreferences: {nodeIntegration: true}})"
    clean: "new BrowserWindow({webPreferences: {contextIsolation: true}})"
  - id: js-autoescape-off
    weakness: autoescape
    keywords: [autoescape, noescape]
    rule: {kind: pair, regex: '^(autoescape\s*:\s*false|noEscape\s*:\s*true)$'}
    match: "nunjucks.configure('views', {autoescape: false})"
    clean: "nunjucks.configure('views', {autoescape: true})"
  - id: js-react-inner-html
    weakness: unescaped
    keywords: dangerouslysetinnerhtml
    rule: {kind: pair, regex: ^__html, has: {field: value, pattern: $X}}
    dynamic: X
    unless: (?i)saniti[sz]e|purify|escape|xss
    match: "<p dangerouslySetInnerHTML={{__html: post.body}} />"
    clean: "<p dangerouslySetInnerHTML={{__html: DOMPurify.sanitize(post.body)}} />"
  - id: js-handlebars-safe-string
    weakness: unescaped
    keywords: safestring(
    pattern: new $H.SafeString($X)
    built: X
    unless: (?i)escape
    match: new Handlebars.SafeString("<b>" + name + "</b>")
    clean: new Handlebars.SafeString("<b>" + Handlebars.escapeExpression(name) + "</b>")
  - id: angular-bypass-sanitiser
    weakness: unescaped
    title: Angular's sanitiser bypassed
    confidence: medium
    keywords: bypasssecuritytrust
    pattern: $S.$F($X)
    where: {F: ^bypassSecurityTrust}
    dynamic: X
    unless: (?i)purify|\.sanitize\(
    match: this.sanitizer.bypassSecurityTrustHtml(comment)
    clean: this.sanitizer.bypassSecurityTrustHtml("<br>")
  - id: angular-native-inner-html
    weakness: unescaped
    title: HTML written past Angular's sanitiser
    keywords: [nativeelement.innerhtml, .setproperty(]
    pattern: [$E.nativeElement.innerHTML = $X, "$R.setProperty($E, $P, $X)"]
    where: {P: ^.innerHTML.$}
    dynamic: X
    unless: (?i)saniti[sz]e
    match: this.el.nativeElement.innerHTML = comment
    clean: this.el.nativeElement.innerHTML = ""
  - id: angular-xsrf-off
    weakness: csrf
    keywords: [withnoxsrfprotection(, xsrfmodule.disable]
    pattern: [withNoXsrfProtection(), HttpClientXsrfModule.disable()]
    match: provideHttpClient(withNoXsrfProtection())
    clean: provideHttpClient(withXsrfConfiguration(options))
  - id: angularjs-trust-as-html
    weakness: unescaped
    keywords: sce.trustas
    pattern: $S.$F($X)
    where: {S: sce$, F: '^trustAs(?:Html|Js)$'}
    dynamic: X
    unless: (?i)saniti[sz]e
    match: $sce.trustAsHtml(comment)
    clean: $sce.trustAsHtml("<br>")
  - id: angularjs-escaping-off
    weakness: autoescape
    keywords: sceprovider
    pattern: $S.enabled(false)
    where: {S: sceProvider$}
    match: $sceProvider.enabled(false)
    clean: $sceProvider.enabled(true)
  - id: js-sql-built
    weakness: sql
    keywords: [.query(, .execute(, raw(, rawunsafe(, .all(, .run(, .prepare(]
    requires: '(?i)["''`\s](?:select\s[^\n]*\bfrom|insert into|update\s[^\n]*\bset|delete from)\s'
    pattern: [$D.$F($Q), "$D.$F($Q, $$$)"]
    where: {F: '^(?:query|execute|raw|all|get|run|prepare|\$(?:query|execute)RawUnsafe)$', Q: '(?is)\b(?:where|values|set|order by)\b.*(?:\$\{|["'']\s*\+\s*\w)'}
    built: Q
    backstop: true
    unless: \bescape
    match: db.query(`SELECT a FROM t WHERE b = '${b}'`)
    clean: db.query("SELECT a FROM t WHERE b = ?", [b])
  - id: js-sql-variable
    weakness: sql
    keywords: [.query(, .execute(]
    requires: '=\s*''(?:\$\{|"\s*\+)'
    pattern: [$D.$F($V), "$D.$F($V, $$$)"]
    where: {F: '^(?:query|execute)$'}
    rule: {inside: {kind: statement_block, stopBy: end, has: {has: {kind: variable_declarator, all: [{has: {field: name, pattern: $V}}, {regex: '(?is)\b(where|set)\b.*=\s*''(\$\{|"\s*\+)'}]}}}}
    backstop: true
    match: function f(b) { const q = `SELECT a FROM t WHERE b = '${b}'`; db.query(q) }
    clean: function f(b) { const q = "SELECT a FROM t WHERE b = ?"; db.query(q, [b]) }
  - id: js-mongo-where-built
    weakness: code
    title: MongoDB $where assembled from values
    cwe: 943
    confidence: medium
    fix: Use query operators in place of $where.
    keywords: $where
    rule: {kind: pair, regex: '^["'']?\$where', has: {field: value, pattern: $X}}
    built: X
    backstop: true
    match: "orders.find({$where: `this.id == ${id}`})"
    clean: "orders.find({$where: 'this.a > this.b'})"
  - id: js-shell-built
    weakness: command
    keywords: [child_process, shelljs]
    pattern: [$F($C), "$F($C, $$$)"]
    where: {F: '^(?:(?:cp|child_?[pP]rocess|proc|shell|require\([^)]*\))\.)?exec(?:Sync|Async)?$'}
    built: C
    backstop: true
    unless: (?i)quote|escape
    match: require("child_process").exec("ping " + host)
    clean: require("child_process").execFile("ping", [host])
  - id: js-eval
    weakness: code
    keywords: [eval(, new function(, vm.runin]
    pattern: [eval($X), new Function($X), "new Function($_, $X)", "new Function($_, $_, $X)", vm.$RUN($X), "vm.$RUN($X, $$$)"]
    where: {RUN: ^runIn}
    dynamic: X
    backstop: true
    match: eval(text)
    clean: new Function("return this")
  - id: js-unserialize
    weakness: deserialisation
    confidence: medium
    keywords: [node-serialize, serialize-to-js, funcster]
    pattern: [$S.unserialize($X), $S.deepDeserialize($X)]
    backstop: true
    match: require("node-serialize").unserialize(text)
    clean: require("node-serialize").serialize(value)
  - id: js-xml-entities
    weakness: xxe
    keywords: noent
    requires: noent\s*:\s*true
    pattern: $F($X, $O)
    where: {F: (?i)parse, O: 'noent\s*:\s*true'}
    backstop: true
    match: "libxml.parseXml(text, {noent: true})"
    clean: "libxml.parseXml(text, {noent: false})"
  - id: js-world-writable
    weakness: permissions
    keywords: chmod
    pattern: ["$F($P, $MODE)", "$F($P, $MODE, $$$)"]
    where: {F: 'chmod(?:Sync)?$', MODE: '^(?:0o?|["'']0?)[0-7]{2}[2367]["'']?$'}
    match: fs.chmodSync(path, 0o777)
    clean: fs.chmodSync(path, 0o755)
  - id: js-fixed-temp-path
    weakness: temp-file
    once: true
    fix: Create a private folder with fs.mkdtemp().
    keywords: /tmp/
    pattern: $F($P, $$$)
    where: {F: '(?:writeFile(?:Sync)?|createWriteStream)$', P: '^["''`]/tmp/'}
    match: fs.writeFileSync("/tmp/report", data)
    clean: fs.readFileSync("/tmp/report", "utf8")
  - id: js-uninitialised-buffer
    title: Buffer may hold old memory
    cwe: 908
    severity: low
    confidence: low
    reason: The bytes are not cleared, so any that the code does not overwrite leak earlier data to the client.
    fix: Use Buffer.alloc().
    keywords: buffer.allocunsafe
    pattern: $R.$SEND(Buffer.allocUnsafe($N))
    where: {SEND: '^(?:send|write|end)$'}
    match: res.send(Buffer.allocUnsafe(size))
    clean: res.send(Buffer.alloc(size))
  - id: js-credential-logged
    weakness: logged-secret
    confidence: low
    keywords: [password, apikey, secret]
    requires: '\b(?:console|log\w*)\.\w+\([^\n]*[{,+(] ?[\w.]*(?:[pP]assword|[aA]piKey|[sS]ecret)\s*[},)]'
    pattern: $L.$F($$$A)
    where: {L: '(?i)(?:console|log\w*)$', A: '(?:^|[{,+])\s*[\w.]*(?:[pP]assword|[aA]piKey|[sS]ecret)\s*(?:[},]|$)'}
    match: console.log("login", name, password)
    clean: console.log("wrong password for", name)
