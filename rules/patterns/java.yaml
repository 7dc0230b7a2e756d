languages: java
rules:
  - id: java-weak-hash-helper
    weakness: weak-hash
    keywords: [digestutils., hashing.]
    pattern: [DigestUtils.$F($$$), Hashing.$F()]
    where: {F: '^(?:md[25]|sha1|sha(?:Hex)?$|get(?:Md5|Sha1))'}
    unless: (?i)passw
    unless_nearby: (?i)etag|gravatar|checksum
    match: DigestUtils.md5Hex(data);
    clean: DigestUtils.sha256Hex(data);
  - id: java-password-fast-hash
    weakness: password-hash
    keywords: [digestutils., .digest(]
    pattern: [DigestUtils.$F($X), $D.digest($X)]
    where: {X: (?i)passw|pwd}
    match: DigestUtils.sha256Hex(password);
    clean: DigestUtils.sha256Hex(file);
  - id: java-weak-password-encoder
    weakness: password-hash
    confidence: high
    keywords: passwordencoder
    pattern: [NoOpPasswordEncoder.getInstance(), User.withDefaultPasswordEncoder(), new $E($$$)]
    where: {E: '^(?:Md[45]|MessageDigest|Standard|LdapSha|Sha)PasswordEncoder$'}
    match: return NoOpPasswordEncoder.getInstance();
    clean: return new BCryptPasswordEncoder(12);
  - id: java-password-hash-cost
    weakness: password-hash
    title: Password hash with too low a cost
    severity: medium
    keywords: [pbekeyspec(, bcrypt]
    pattern: ["new PBEKeySpec($P, $S, $N, $L)", new BCryptPasswordEncoder($R), BCrypt.gensalt($R)]
    where: {N: '^\d{1,4}$', R: ^\d$}
    match: new PBEKeySpec(password, salt, 1000, 256);
    clean: new PBEKeySpec(password, salt, 600000, 256);
  - id: java-null-cipher
    weakness: weak-cipher
    title: Cipher that does not encrypt
    reason: NullCipher returns its input unchanged.
    keywords: nullcipher
    pattern: [new NullCipher(), new javax.crypto.NullCipher()]
    match: Cipher c = new NullCipher();
    clean: Cipher c = Cipher.getInstance("AES/GCM/NoPadding");
  - id: java-rsa-no-padding
    weakness: weak-cipher
    title: RSA without OAEP
    cwe: 780
    reason: Unpadded RSA is deterministic and malleable.
    fix: Use RSA/ECB/OAEPWithSHA-256AndMGF1Padding.
    keywords: '"rsa/'
    pattern: $C.getInstance($A)
    where: {A: '(?i)^"RSA/\w+/NoPadding'}
    match: Cipher.getInstance("RSA/ECB/NoPadding");
    clean: Cipher.getInstance("RSA/ECB/OAEPWithSHA-256AndMGF1Padding");
  - id: java-static-iv
    weakness: static-iv
    keywords: [ivparameterspec(, gcmparameterspec(]
    pattern: [new IvParameterSpec($IV), "new GCMParameterSpec($N, $IV)"]
    where: {IV: '^(?:"|new byte)'}
    match: new IvParameterSpec(new byte[16]);
    clean: new IvParameterSpec(iv);
  - id: java-short-key
    weakness: short-key
    keywords: keypairgenerator
    pattern: [$G.initialize($N), "$G.initialize($N, $R)"]
    where: {N: '^(?:512|768|1024)$'}
    match: KeyPairGenerator.getInstance("RSA").initialize(1024);
    clean: KeyPairGenerator.getInstance("RSA").initialize(3072);
  - id: java-weak-random
    weakness: weak-random
    fix: Use java.security.SecureRandom.
    keywords: [new random(, util.random(, math.random(, threadlocalrandom., randomstringutils.random, randomutils.]
    pattern: [new $T($$$), $M.random(), ThreadLocalRandom.current(), RandomStringUtils.$F($$$)]
    where: {T: '^(?:java\.util\.)?Random$', M: '^(?:java\.lang\.)?Math$', F: ^random}
    nearby: '(?i)token(?!iz|s\b)|secret|passw|session|cookie|remember|nonce|salt|\botp|csrf|api_?key|(?:reset|verif\w*)_?code'
    match: long token = new Random().nextLong();
    clean: [long token = new SecureRandom().nextLong();, int delay = new Random().nextInt(9);]
  - id: java-fixed-seed
    weakness: weak-random
    title: Secure generator with a fixed seed
    cwe: 336
    reason: Some providers give the same sequence for the same seed.
    fix: Let SecureRandom seed itself.
    keywords: securerandom(
    pattern: new SecureRandom($S)
    where: {S: '^(?:"|new byte)'}
    match: new SecureRandom("seed".getBytes());
    clean: new SecureRandom();
  - id: java-trust-all-certificates
    weakness: tls-verification
    confidence: high
    keywords: checkservertrusted
    rule: {kind: method_declaration, all: [{has: {field: name, regex: ^checkServerTrusted$}}, {has: {field: body, not: {has: {stopBy: end, any: [{kind: method_invocation}, {kind: throw_statement}]}}}}]}
    match: "class T { public void checkServerTrusted(X509Certificate[] c, String t) {} }"
    clean: "class T { public void checkServerTrusted(X509Certificate[] c, String t) { inner.checkServerTrusted(c, t); } }"
  - id: java-any-hostname
    weakness: tls-verification
    title: TLS host name not verified
    cwe: 297
    keywords: [hostnameverifier, hostname_verifier]
    rule:
      any:
        - pattern: NoopHostnameVerifier.INSTANCE
        - pattern: new NoopHostnameVerifier()
        - {kind: field_access, regex: ALLOW_ALL_HOSTNAME_VERIFIER$}
        - {kind: method_declaration, regex: 'verify\([^)]*SSLSession[^)]*\)\s*\{\s*return true;'}
        - {kind: lambda_expression, regex: '->\s*true$', inside: {kind: argument_list, follows: {regex: '[hH]ostnameVerifier$'}}}
    match: connection.setHostnameVerifier((h, s) -> true);
    clean: connection.setHostnameVerifier(new DefaultHostnameVerifier());
  - id: java-trust-all-strategy
    weakness: tls-verification
    keywords: [trustallstrategy, trustselfsignedstrategy, insecuretrustmanagerfactory, settrustall(]
    pattern: [TrustAllStrategy.INSTANCE, new TrustAllStrategy(), new TrustSelfSignedStrategy(), InsecureTrustManagerFactory.INSTANCE, $O.setTrustAll(true)]
    match: builder.loadTrustMaterial(TrustAllStrategy.INSTANCE);
    clean: options.setTrustAll(false);
  - id: java-old-tls
    weakness: old-tls
    keywords: sslcontext.getinstance
    pattern: SSLContext.getInstance($P)
    where: {P: '^"(?:SSLv[23]|TLSv1(?:\.1)?)"$'}
    match: SSLContext.getInstance("TLSv1");
    clean: SSLContext.getInstance("TLSv1.3");
  - id: java-ssh-host-key
    weakness: host-key
    keywords: [stricthostkeychecking, promiscuousverifier]
    pattern: ['$S.$F("StrictHostKeyChecking", "no")', new PromiscuousVerifier()]
    match: session.setConfig("StrictHostKeyChecking", "no");
    clean: session.setConfig("StrictHostKeyChecking", "yes");
  - id: java-jwt-unverified
    weakness: jwt-unverified
    keywords: [parseclaimsjwt, parseplaintextjwt, parseunsecured, algorithm.none, jwts.parser]
    pattern: [$P.parseClaimsJwt($T), $P.parsePlaintextJwt($T), $P.parseUnsecuredClaims($T), Algorithm.none(), $J.parse($T)]
    where: {J: ^Jwts\b}
    match: Jwts.parser().setSigningKey(key).parse(token);
    clean: Jwts.parser().setSigningKey(key).parseClaimsJws(token);
  - id: java-jwt-decode-only
    weakness: jwt-unverified
    keywords: jwt.decode(
    pattern: JWT.decode($T)
    unless_file: \.verify\(
    match: JWT.decode(token);
    clean: verifier.verify(JWT.decode(token));
  - id: java-cookie-not-secure
    weakness: cookie-secure
    confidence: high
    keywords: secure(false
    pattern: [$C.setSecure(false), $C.secure(false)]
    requires: (?i)cookie
    match: cookie.setSecure(false);
    clean: cookie.setSecure(true);
  - id: java-cookie-secure-unset
    weakness: cookie-secure
    confidence: low
    keywords: new cookie(
    pattern: new Cookie($N, $V)
    where: {V: '^(?!""|null)'}
    requires: addCookie\(
    unless_file: setSecure\(
    match: response.addCookie(new Cookie("session", id));
    clean: Cookie c = new Cookie("session", id); c.setSecure(true); response.addCookie(c);
  - id: java-cookie-not-httponly
    weakness: cookie-httponly
    keywords: httponly(false
    pattern: [$C.setHttpOnly(false), $C.httpOnly(false)]
    unless_nearby: (?i)[cx]srf
    match: cookie.setHttpOnly(false);
    clean: cookie.setHttpOnly(true);
  - id: spring-csrf-off
    weakness: csrf
    keywords: .csrf(
    rule: {kind: identifier, regex: ^csrf$, inside: {field: name, any: [{kind: method_invocation, has: {field: arguments, regex: disable}}, {inside: {pattern: $H.csrf().disable()}}]}}
    unless_file: STATELESS
    match: [http.csrf().disable();, "http.csrf(AbstractHttpConfigurer::disable);"]
    clean: http.csrf(withDefaults());
  - id: spring-session-fixation-off
    weakness: session-fixation
    confidence: high
    keywords: sessionfixation
    pattern: [$S.sessionFixation().none(), $S.sessionFixation($C)]
    where: {C: \bnone\b}
    match: http.sessionManagement().sessionFixation().none();
    clean: http.sessionManagement().sessionFixation().migrateSession();
  - id: spring-cors-any-origin
    weakness: cors
    keywords: ["@crossorigin", allowedorigin]
    rule:
      any:
        - {kind: marker_annotation, regex: ^@CrossOrigin$}
        - {kind: annotation, regex: '^@CrossOrigin\(.*"\*"'}
        - {kind: argument_list, regex: '"\*"', follows: {regex: '^(add|set)?[aA]llowedOrigin(s|Patterns?)?$'}}
    match: ['@CrossOrigin(origins = "*") class A {}', 'config.addAllowedOrigin("*");']
    clean: config.addAllowedOrigin("https://shop.test");
  - id: spring-permit-all
    weakness: no-authentication
    title: Every request permitted
    severity: medium
    keywords: permitall
    rule: {kind: identifier, regex: ^permitAll$, inside: {kind: method_invocation, has: {field: object, regex: '(anyRequest\(\)|anyExchange\(\)|Matchers\("/\*\*"\))$'}}}
    match: auth.anyRequest().permitAll();
    clean: auth.requestMatchers("/login").permitAll();
  - id: spring-security-debug
    weakness: debug
    keywords: "@enablewebsecurity("
    rule: {kind: annotation, regex: '^@EnableWebSecurity\(\s*debug\s*=\s*true'}
    match: "@EnableWebSecurity(debug = true) class A {}"
    clean: "@EnableWebSecurity class A {}"
  - id: spring-headers-off
    weakness: protection-off
    keywords: [.headers(, frameoptions(]
    requires: HttpSecurity
    rule: {kind: identifier, regex: '^(headers|frameOptions)$', inside: {field: name, any: [{kind: method_invocation, has: {field: arguments, regex: '^\((\w+ -> \w+\.disable\(\)|[\w.]+::disable)\)$'}}, {inside: {pattern: $H.disable()}}]}}
    match: "void f(HttpSecurity http) { http.headers().frameOptions().disable(); }"
    clean: "void f(HttpSecurity http) { http.headers().frameOptions().sameOrigin(); }"
  - id: java-sql-built
    weakness: sql
    keywords: [.executequery(, .executeupdate(, '.execute("', .preparestatement(, .createquery(, .createnativequery(, .queryfor]
    pattern: [$S.$F($Q), "$S.$F($Q, $$$)"]
    where: {F: '^(?:execute(?:Query|Update)?|prepareStatement|create(?:Native|SQL)?Query|queryFor\w+)$', Q: '(?s)\b(?i:where|values|set|order by)\b.*(?:"\s*\+\s*[a-z]|%s)'}
    built: Q
    backstop: true
    match: statement.executeQuery("SELECT a FROM t WHERE b = '" + b + "'");
    clean: statement.executeQuery("SELECT a FROM " + TABLE + " WHERE b = 1");
  - id: java-command-built
    weakness: command
    keywords: getruntime().exec(
    pattern: [Runtime.getRuntime().exec($C), "Runtime.getRuntime().exec($C, $$$)"]
    built: C
    backstop: true
    match: Runtime.getRuntime().exec("ping " + host);
    clean: Runtime.getRuntime().exec("uptime");
  - id: java-script-eval
    weakness: code
    keywords: [scriptengine, groovyshell]
    pattern: [$E.eval($X), $E.evaluate($X)]
    where: {E: (?i)engine|shell}
    dynamic: X
    backstop: true
    match: ScriptEngine engine; engine.eval(script);
    clean: ScriptEngine engine; engine.eval("1 + 1");
  - id: java-spel-full-context
    weakness: code
    title: Spring expression with full access
    fix: Evaluate with SimpleEvaluationContext.
    keywords: .parseexpression(
    requires: SpelExpressionParser
    unless_file: SimpleEvaluationContext
    pattern: $P.parseExpression($X)
    dynamic: X
    backstop: true
    match: new SpelExpressionParser().parseExpression(text);
    clean: new SpelExpressionParser().parseExpression("name");
  - id: java-object-stream
    weakness: deserialisation
    keywords: [new objectinputstream(, new xmldecoder(]
    pattern: [new ObjectInputStream($X), new XMLDecoder($X)]
    unless_file: ObjectInputFilter|resolveClass
    unless_nearby: new ObjectOutputStream
    backstop: true
    match: new ObjectInputStream(in).readObject();
    clean: var s = new ObjectInputStream(in); s.setObjectInputFilter(filter);
  - id: java-polymorphic-json
    weakness: deserialisation
    confidence: medium
    keywords: [defaulttyping, setautotypesupport, id.class, id.minimal_class]
    pattern: [$M.enableDefaultTyping($$$), "$M.activateDefaultTyping($V, $$$)", $C.setAutoTypeSupport(true), JsonTypeInfo.Id.CLASS, JsonTypeInfo.Id.MINIMAL_CLASS]
    where: {V: LaissezFaire|getPolymorphicTypeValidator}
    match: mapper.enableDefaultTyping();
    clean: mapper.activateDefaultTyping(allowList, typing);
  - id: java-xstream-any-type
    weakness: deserialisation
    confidence: medium
    keywords: anytypepermission
    pattern: $X.addPermission(AnyTypePermission.ANY)
    match: xstream.addPermission(AnyTypePermission.ANY);
    clean: xstream.addPermission(NoTypePermission.NONE);
  - id: java-snakeyaml-default
    weakness: deserialisation
    fix: Pass a SafeConstructor, or use SnakeYAML 2.
    keywords: new yaml()
    requires: \.load(?:All|As)?\(
    pattern: new Yaml()
    backstop: true
    match: new Yaml().load(text);
    clean: new Yaml(new SafeConstructor(options)).load(text);
  - id: java-xml-parser-default
    weakness: xxe
    confidence: low
    keywords: [documentbuilderfactory.new, saxparserfactory.new, xmlinputfactory.new, new saxreader(, new saxbuilder(, createxmlreader(]
    pattern: [$T.$NEW(), new SAXReader(), new SAXBuilder(), XMLReaderFactory.createXMLReader()]
    where: {T: '(?:DocumentBuilder|SAXParser|XMLInput)Factory$', NEW: '^new(?:Instance|Factory)$'}
    requires: '\.(?:parse|read|build|createXML\w+Reader)\('
    unless_file: 'disallow-doctype-decl|external-general-entities|ACCESS_EXTERNAL_DTD|SUPPORT_DTD|SUPPORTING_EXTERNAL_ENTITIES|FEATURE_SECURE_PROCESSING|setEntityResolver'
    backstop: true
    match: DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(in);
    clean: var f = DocumentBuilderFactory.newInstance(); f.setAttribute(XMLConstants.ACCESS_EXTERNAL_DTD, ""); b.parse(in);
  - id: java-xml-entities-on
    weakness: xxe
    keywords: [external-general-entities, external-parameter-entities, disallow-doctype-decl, is_supporting_external_entities]
    pattern: ["$F.$SET($ON, true)", "$F.$SET($OFF, false)"]
    where: {ON: 'external-\w+-entities|EXTERNAL_ENTITIES', OFF: disallow-doctype-decl}
    match: factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, true);
    clean: factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
  - id: java-ldap-anonymous
    weakness: no-authentication
    title: Anonymous LDAP bind
    severity: medium
    keywords: security_authentication
    pattern: $E.put(Context.SECURITY_AUTHENTICATION, "none")
    match: env.put(Context.SECURITY_AUTHENTICATION, "none");
    clean: env.put(Context.SECURITY_AUTHENTICATION, "simple");
  - id: java-world-writable
    weakness: permissions
    keywords: [setwritable(, posixfilepermissions.fromstring]
    pattern: ["$F.setWritable(true, false)", PosixFilePermissions.fromString($MODE)]
    where: {MODE: 'w."$'}
    match: PosixFilePermissions.fromString("rwxrwxrwx");
    clean: PosixFilePermissions.fromString("rwxr-x---");
  - id: java-temp-folder-race
    weakness: temp-file
    fix: Use java.nio.file.Files.createTempDirectory().
    keywords: [file.createtempfile(, files.createtempdir()]
    pattern: [File.createTempFile($$$), Files.createTempDir()]
    nearby: \.mkdirs?\(|createTempDir\(
    match: File d = File.createTempFile("a", ""); d.delete(); d.mkdir();
    clean: Files.createTempDirectory("a");
  - id: java-webview-bridge
    title: WebView exposes the app to page script
    cwe: 749
    severity: medium
    reason: Script in a loaded page can read local files or call into the app.
    fix: Leave file access off, and load only the app's own content.
    keywords: fromfileurls
    pattern: [$S.setAllowUniversalAccessFromFileURLs(true), $S.setAllowFileAccessFromFileURLs(true)]
    match: settings.setAllowUniversalAccessFromFileURLs(true);
    clean: settings.setAllowUniversalAccessFromFileURLs(false);
