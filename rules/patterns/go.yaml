languages: go
rules:
  - id: go-password-fast-hash
    weakness: password-hash
    keywords: .sum
    pattern: $H.$F($X)
    where: {H: '^(?:md5|sha1|sha256|sha512)$', F: ^Sum, X: (?i)passw|pwd}
    match: sum := sha256.Sum256([]byte(password))
    clean: sum := sha256.Sum256(body)
  - id: go-weak-hash
    weakness: weak-hash
    keywords: [md5., sha1., md4.]
    pattern: [$H.New(), $H.Sum($X)]
    where: {H: '^(?:md[45]|sha1)$'}
    unless: (?i)passw|pwd
    unless_nearby: (?i)etag|gravatar
    match: h := md5.New()
    clean: h := hmac.New(sha1.New, key)
  - id: go-password-hash-cost
    weakness: password-hash
    title: Password hash with too low a cost
    severity: medium
    keywords: [generatefrompassword, pbkdf2.key]
    pattern: ["bcrypt.GenerateFromPassword($P, $R)", "pbkdf2.Key($P, $S, $N, $L, $H)"]
    where: {R: '^\d$|MinCost', N: '^\d{1,4}$'}
    match: h, _ := bcrypt.GenerateFromPassword(p, bcrypt.MinCost)
    clean: h, _ := bcrypt.GenerateFromPassword(p, 12)
  - id: go-weak-cipher
    weakness: weak-cipher
    confidence: high
    keywords: [des.new, rc4.new, blowfish.new]
    pattern: $P.$F($K)
    where: {P: '^(?:des|rc4|blowfish)$', F: Cipher$}
    match: c, _ := des.NewCipher(key)
    clean: c, _ := aes.NewCipher(key)
  - id: go-static-iv
    weakness: static-iv
    keywords: cipher.new
    pattern: cipher.$F($B, $IV)
    where: {F: '^New(?:CBCEncrypter|CFBEncrypter|CTR|OFB)$', IV: '^(?:\[\]byte[({]"|make\()'}
    match: m := cipher.NewCBCEncrypter(block, make([]byte, 16))
    clean: m := cipher.NewCBCEncrypter(block, iv)
  - id: go-short-key
    weakness: short-key
    confidence: high
    keywords: rsa.generatekey
    pattern: rsa.GenerateKey($R, $N)
    where: {N: '^(?:512|768|1024)$'}
    match: k, _ := rsa.GenerateKey(rand.Reader, 1024)
    clean: k, _ := rsa.GenerateKey(rand.Reader, 3072)
  - id: go-weak-random
    weakness: weak-random
    fix: Use crypto/rand.
    keywords: '"math/rand'
    unless_file: '\w "math/rand'
    pattern: rand.$F($$$)
    where: {F: '^(?:Int|Uint|Float|Read|Perm|N$)'}
    nearby: '(?i)token(?!iz|s\b)|secret|passw|session|cookie|remember|nonce|salt|\botp|csrf|api_?key'
    match: "import (\n\"math/rand\"\n)\nvar token = rand.Int63()"
    clean: "import (\n\"math/rand\"\n)\nvar delay = rand.Int63()"
  - id: go-tls-verify-off
    weakness: tls-verification
    confidence: high
    keywords: insecureskipverify
    rule: {any: [{kind: keyed_element}, {kind: assignment_statement}], regex: '^[\w.]*InsecureSkipVerify\s*[:=]\s*true$'}
    unless_nearby: VerifyPeerCertificate|VerifyConnection
    match: "c := &tls.Config{InsecureSkipVerify: true}"
    clean: "c := &tls.Config{InsecureSkipVerify: false}"
  - id: go-old-tls
    weakness: old-tls
    keywords: [versiontls10, versiontls11, versionssl30]
    rule: {kind: keyed_element, regex: '^M(in|ax)Version:\s*tls\.Version(SSL30|TLS1[01])$'}
    match: "c := &tls.Config{MinVersion: tls.VersionTLS10}"
    clean: "c := &tls.Config{MinVersion: tls.VersionTLS12}"
  - id: go-weak-cipher-suite
    weakness: weak-cipher
    title: Weak TLS cipher suite
    fix: Leave the choice of suites to crypto/tls.
    keywords: [_with_rc4, _with_3des]
    rule: {kind: selector_expression, regex: '^tls\.TLS_\w+_WITH_(RC4|3DES)', inside: {kind: keyed_element, stopBy: end, regex: ^CipherSuites}}
    match: "c := tls.Config{CipherSuites: []uint16{tls.TLS_RSA_WITH_RC4_128_SHA}}"
    clean: "c := tls.Config{CipherSuites: []uint16{tls.TLS_AES_128_GCM_SHA256}}"
  - id: go-ssh-host-key
    weakness: host-key
    confidence: high
    keywords: insecureignorehostkey
    pattern: ssh.InsecureIgnoreHostKey()
    match: check := ssh.InsecureIgnoreHostKey()
    clean: check := ssh.FixedHostKey(key)
  - id: go-grpc-insecure
    weakness: cleartext
    severity: low
    keywords: [grpc.withinsecure, insecure.newcredentials]
    pattern: [grpc.WithInsecure(), insecure.NewCredentials()]
    unless_nearby: (?i)unix|localhost|127\.0\.0\.1|tls
    match: c, _ := grpc.Dial(address, grpc.WithInsecure())
    clean: c, _ := grpc.Dial("unix:///run/a.sock", grpc.WithInsecure())
  - id: go-jwt-unverified
    weakness: jwt-unverified
    keywords: [parseunverified, unsafeallownone, unsafeclaimswithoutverification]
    rule: {kind: field_identifier, regex: '^(ParseUnverified|UnsafeAllowNoneSignatureType|UnsafeClaimsWithoutVerification)$'}
    match: t, _, _ := parser.ParseUnverified(raw, claims)
    clean: t, _ := parser.ParseWithClaims(raw, claims, key)
  - id: go-jwt-claims-unchecked
    weakness: token-lifetime
    keywords: withoutclaimsvalidation
    pattern: jwt.WithoutClaimsValidation()
    match: p := jwt.NewParser(jwt.WithoutClaimsValidation())
    clean: p := jwt.NewParser(jwt.WithExpirationRequired())
  - id: go-cookie-not-secure
    weakness: cookie-secure
    keywords: ["http.cookie{", "sessions.options{"]
    rule: &cookie {kind: composite_literal, has: {field: type, regex: '^(http\.Cookie|sessions\.Options)$'}}
    unless: 'Secure:(?!\s*false)|MaxAge:\s*-1|Value:\s*""|\{\}$'
    unless_nearby: '\.Secure\s*=|AddCookie\('
    match: 'c := http.Cookie{Name: "session", Value: id}'
    clean: 'c := http.Cookie{Name: "session", Value: id, Secure: true}'
  - id: go-cookie-not-httponly
    weakness: cookie-httponly
    keywords: ["http.cookie{", "sessions.options{"]
    rule: *cookie
    unless: '(?is)HttpOnly:(?!\s*false)|MaxAge:\s*-1|Value:\s*""|[cx]srf|\A(?!.*(?:sess|token|auth|jwt|HttpOnly))'
    unless_nearby: '\.HttpOnly\s*=|AddCookie\('
    match: 'c := http.Cookie{Name: "session", Value: id}'
    clean: 'c := http.Cookie{Name: "session", Value: id, HttpOnly: true}'
  - id: go-gin-cookie-not-secure
    weakness: cookie-secure
    keywords: .setcookie(
    pattern: $C.SetCookie($N, $V, $AGE, $P, $D, false, $H)
    where: {AGE: ^(?!-)}
    match: c.SetCookie("session", id, 3600, "/", "", false, true)
    clean: c.SetCookie("session", id, 3600, "/", "", true, true)
  - id: go-cors-any-origin
    weakness: cors
    keywords: [alloworigins, allowedorigins, allowallorigins, cors.allowall(]
    rule: {any: [{kind: keyed_element}, {kind: assignment_statement}, {kind: call_expression}], regex: '^([\w.]*Allow(ed)?Origins\s*[:=(]\s*(\[\]string\{)?"\*"|[\w.]*AllowAllOrigins\s*[:=]\s*true|cors\.AllowAll\(\)$)'}
    match: 'c := cors.Options{AllowedOrigins: []string{"*"}}'
    clean: 'c := cors.Options{AllowedOrigins: []string{"https://shop.test"}}'
  - id: go-websocket-any-origin
    weakness: origin
    keywords: checkorigin
    rule: {any: [{kind: keyed_element}, {kind: assignment_statement}], regex: '^[\w.]*CheckOrigin\s*[:=]\s*func[^{]*\{\s*return true\s*\}$'}
    match: "u := websocket.Upgrader{CheckOrigin: func(r *http.Request) bool { return true }}"
    clean: "u := websocket.Upgrader{CheckOrigin: sameSite}"
  - id: go-pprof-exposed
    weakness: debug
    title: Profiler on the default mux
    fix: Serve the profiler on a separate, private listener.
    keywords: net/http/pprof
    rule: {kind: import_spec, regex: '^_ "net/http/pprof"'}
    unless_file: '"(?:localhost|127\.0\.0\.1):'
    match: import _ "net/http/pprof"
    clean: import "net/http/pprof"
  - id: go-serves-root
    weakness: listing
    title: File server on the working or root folder
    severity: medium
    fix: Serve a folder that holds only public files.
    keywords: http.fileserver(
    pattern: http.FileServer($D)
    where: {D: '^http\.Dir\("(?:\.|/|\./)"\)'}
    match: h := http.FileServer(http.Dir("."))
    clean: h := http.FileServer(http.Dir("public"))
  - id: go-template-trusted-html
    weakness: unescaped
    keywords: [template.html(, template.js(]
    pattern: [template.HTML($X), template.JS($X)]
    built: X
    backstop: true
    unless: (?i)escape|saniti[sz]e
    match: h := template.HTML("<b>" + name + "</b>")
    clean: h := template.HTML("<br>")
  - id: go-sql-built
    weakness: sql
    keywords: [.query, .exec, .raw(]
    requires: '(?:Query|Exec|Raw)\w*\((?:\w+, )?(?:fmt\.Sprintf|["`][^\n]*["`]\s*\+)'
    pattern: [$D.$F($Q), "$D.$F($Q, $$$)"]
    where: {F: '^(?:Query(?:Row)?|Exec|Raw)$', Q: &values '(?is)\b(?:where|values|set|order by)\b.*(?:["`]\s*\+\s*\w|%[sv])'}
    built: Q
    backstop: true
    match: rows, _ := db.Query(fmt.Sprintf("SELECT a FROM t WHERE b = '%s'", b))
    clean: rows, _ := db.Query("SELECT a FROM t WHERE b = $1", b)
  - id: go-sql-built-with-context
    weakness: sql
    keywords: [querycontext(, queryrowcontext(, execcontext(]
    pattern: ["$D.$F($CTX, $Q)", "$D.$F($CTX, $Q, $$$)"]
    where: {F: '^(?:Query(?:Row)?|Exec)Context$', Q: *values}
    built: Q
    backstop: true
    match: rows, _ := db.QueryContext(ctx, "SELECT a FROM t WHERE b = " + b)
    clean: rows, _ := db.QueryContext(ctx, "SELECT a FROM t WHERE b = $1", b)
  - id: go-shell-built
    weakness: command
    keywords: '"-c"'
    pattern: ['exec.Command($SH, "-c", $C)', 'exec.CommandContext($CTX, $SH, "-c", $C)']
    where: {SH: 'sh"$'}
    built: C
    backstop: true
    match: c := exec.Command("sh", "-c", "ping " + host)
    clean: c := exec.Command("ping", "-c", "1", host)
  - id: go-world-writable
    weakness: permissions
    keywords: [chmod(]
    pattern: os.Chmod($P, $MODE)
    where: {MODE: '^0o?[0-7]{2}[2367]$|ModePerm'}
    match: err := os.Chmod(path, 0777)
    clean: err := os.Chmod(path, 0o644)
  - id: go-fixed-temp-path
    weakness: temp-file
    once: true
    fix: Use os.CreateTemp().
    keywords: '"/tmp/'
    pattern: [os.Create($P), "os.WriteFile($P, $$$)", "ioutil.WriteFile($P, $$$)"]
    where: {P: '^"/tmp/'}
    match: f, _ := os.Create("/tmp/report")
    clean: f, _ := os.Open("/tmp/report")
  - id: go-unbounded-decompression
    title: Decompression with no limit
    cwe: 409
    severity: low
    confidence: low
    reason: A small compressed input can expand until memory runs out.
    fix: Read through io.LimitReader.
    keywords: [gzip.newreader(, zlib.newreader(]
    pattern: [gzip.NewReader($B), zlib.NewReader($B)]
    where: {B: '^(?:r|req|request)\.Body$'}
    unless_file: LimitReader|MaxBytesReader|CopyN
    match: z, _ := gzip.NewReader(r.Body)
    clean: z, _ := gzip.NewReader(r.Body); body := io.LimitReader(z, limit)
