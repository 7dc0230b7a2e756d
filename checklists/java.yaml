domain: java
languages: [java, kotlin]
checklist:
  - id: java.sql
    title: SQL, JPQL and HQL are built with parameters
    look_for: >-
      Follow each statement back to where its text is made. A prepared statement made from joined
      text is no safer. Look for `${}` in MyBatis.
    why: One value joined into a statement lets a caller read or change the whole database.
    good: Values are bound with `?`, a name or `#{}`. Sort columns come from a fixed table.
    cwe: 89
    asvs: 1.2.4
    evidence:
      rules: ['mybatis-*']
      cwes: [564]
      paths: ['*Mapper.xml']
      regex:
        - '\b(select\b.*\bfrom|insert into|delete from|where|order by|values)\b.*"\s*\+|\b(where|order by|like|and)\b.*\$\{'
        - 'create(Native|SQL)?Query\(|createStatement\(|\.execute(Query|Update)\(|jdbcTemplate\.\w+\(|nativeQuery'
    example:
      App.java: statement.executeQuery("SELECT * FROM users WHERE name = '" + name + "'");

  - id: java.commands
    title: Commands take separate, checked arguments
    look_for: >-
      Check each new process for `sh -c`, for one joined string, and for an argument that may start
      with a dash.
    why: >-
      `Runtime.exec` splits a string on spaces, so input can add arguments even with no shell.
    good: >-
      `ProcessBuilder` with a fixed program and one element for each value.
    cwe: 78
    asvs: 1.2.5
    evidence:
      queries: ['cpg.sink("command|argument").where(_.argument.argumentIndexGt(0).whereNot(_.isLiteral))']
      cwes: [77, 88]
      regex:
        - 'getRuntime\(\)\.exec\(|\bProcessBuilder\(|CommandLine\.parse\(|runtime\.exec\('
    example:
      App.java: Runtime.getRuntime().exec("ping " + host);

  - id: java.deserialisation
    title: Outside data never chooses the class to build
    look_for: >-
      Look for native serialisation, XStream, XMLDecoder, SnakeYAML and polymorphic JSON that read
      outside data.
    why: Classes already on the class path can be chained into running commands.
    good: Data is bound to fixed types. Where that is impossible, an allow-list filter is set.
    cwe: 502
    asvs: 1.5.2
    evidence:
      rules: ['spring-trusts-*']
      regex:
        - 'ObjectInputStream\(|XMLDecoder\(|\.fromXML\(|new Yaml\(|(enable|activate)DefaultTyping|\bId\.(MINIMAL_)?CLASS|SerializationUtils\.deserialize|AutoTypeSupport'
    example:
      App.java: Object value = new ObjectInputStream(body).readObject();

  - id: java.xml
    title: XML parsers refuse document types
    look_for: Check the features set on each parser, transformer and schema factory.
    why: >-
      The JDK's parsers resolve external entities by default, which reads files and calls other
      hosts.
    good: Each factory disallows DOCTYPE, or has external access set to the empty string.
    cwe: 611
    asvs: 1.5.1
    evidence:
      cwes: [776]
      regex:
        - '(DocumentBuilder|SAXParser|XMLInput|Transformer|Schema)Factory\.new\w+\(|new SAX(Reader|Builder)\(|createXMLReader\(|createUnmarshaller\('
    example:
      App.java: var factory = DocumentBuilderFactory.newInstance();

  - id: java.expressions
    title: Input never becomes an expression or a template
    look_for: >-
      Trace what reaches SpEL, OGNL, a script engine, a template compiled from text, or a constraint
      violation's message.
    why: Each of these can call any Java method.
    good: >-
      Expressions are constants and input is a variable. SpEL runs in a `SimpleEvaluationContext`.
    cwe: 917
    asvs: 1.3.2
    evidence:
      cwes: [94, 1336]
      regex:
        - 'parseExpression\(|Ognl\.getValue|MVEL\.eval|getEngineBy\w+\(|GroovyShell|Velocity\w*\.evaluate|ViolationWithTemplate\(|new Template\('
    example:
      App.java: parser.parseExpression(input).getValue();

  - id: java.lookups
    title: Input never names a class or a JNDI resource
    look_for: >-
      Look at reflection and naming look-ups with computed names, and at JDBC URLs that a user
      supplies.
    why: A look-up can load remote objects, and a JDBC URL can carry options that run code.
    good: Names choose from a fixed map.
    cwe: 470
    asvs: 1.3.8
    evidence:
      cwes: [74]
      regex:
        - 'Class\.forName\((?!")|\.loadClass\(|\.lookup\((?!")|DriverManager\.getConnection\((?!")'
    example:
      App.java: context.lookup(name);

  - id: java.directories
    title: LDAP filters and XPath use parameters
    look_for: Look for filters and XPath expressions that are joined from strings.
    why: A `*` or a quote changes which entries match, and can pass a login.
    good: Filters use `{0}` arguments, and XPath uses a variable resolver.
    cwe: 90
    asvs: 1.2.6
    evidence:
      cwes: [643]
      regex:
        - 'DirContext\(|ldapTemplate\.\w+\(|"\(?[&|]?\((uid|cn|mail|sAMAccountName)=|xpath\w*\.(evaluate|compile)\('
    example:
      App.java: ldapTemplate.search("", "(uid=" + name + ")", mapper);

  - id: java.paths
    title: File paths stay inside their folder
    look_for: Trace the name in each file operation, including upload names and archive entries.
    why: >-
      `..` reaches any file that the process can, and `resolve` drops the base for an absolute name.
    good: The path is normalised, then tested with `Path.startsWith` against the base.
    cwe: 22
    asvs: 5.3.2
    evidence:
      queries: ['cpg.sink("path").where(_.argument.argumentIndexGt(0).whereNot(_.isLiteral))']
      cwes: [23, 73]
      regex:
        - 'getOriginalFilename\(|getNextEntry\(|ZipFile\('
        - 'new File(InputStream|OutputStream|Reader|Writer|SystemResource)?\((?!"[^"]*"\))|Paths?\.(get|of)\((?!"[^"]*"\))'
    example:
      App.java: File target = new File(folder, upload.getOriginalFilename());

  - id: java.requests
    title: Outgoing requests go only where intended
    look_for: Find who chooses each URL. `java.net.URL` also opens `file:` and `jar:` addresses.
    why: The server can reach internal services and cloud metadata that the caller cannot.
    good: The scheme and host are checked against an allow-list, and redirects are off.
    cwe: 918
    asvs: 1.3.6
    evidence:
      regex:
        - 'new URL\(|\.open(Connection|Stream)\(|restTemplate\.\w+\(|HttpRequest\.newBuilder|new Http(Get|Post)\(|Jsoup\.connect\(|WebClient\.create'
    example:
      App.java: var stream = new URL(address).openStream();

  - id: java.escaping
    title: Pages escape their output
    look_for: >-
      Read unescaped template output, and HTML written from a servlet. A bare `${}` in JSP is not
      escaped.
    why: Any stored or reflected value can become script in another user's browser.
    good: >-
      `th:text`, `c:out` or an encoder that fits the context.
    cwe: 79
    asvs: 1.2.1
    evidence:
      languages: [java, html, template]
      regex:
        - 'th:utext|\[\(\$\{|escapeXml\s*=\s*"false|\?no_esc|<%=|\$\{param\.'
        - 'getWriter\(\)\.(print|write|append)|\bout\.print\w*\(.*<\w'
    example:
      App.java: response.getWriter().write("<b>" + name + "</b>");

  - id: java.access-rules
    title: Security rules match the routes that they mean to
    look_for: >-
      Read the filter chain in order: the first match wins. Check wildcards, ignored paths, and that
      method security is enabled.
    why: One early `permitAll`, or an annotation that nothing enforces, leaves routes open.
    good: Specific rules come first, and the chain ends with `authenticated` or `denyAll`.
    cwe: 863
    asvs: 8.2.1
    evidence:
      cwes: [862, 306]
      regex:
        - 'permitAll\(|\.ignoring\(|anyRequest\(|(request|ant|mvc|regex)Matchers\(|Enable(Global)?MethodSecurity|excludePathPatterns\('
    example:
      App.java: http.authorizeHttpRequests(rules -> rules.anyRequest().permitAll());

  - id: java.csrf
    title: Spring's protections are left on
    look_for: >-
      Look for CSRF protection, security headers or session fixation protection being disabled.
    why: They are on by default, and are often switched off to make a client work.
    good: CSRF protection is off only for chains that accept no cookie.
    cwe: 352
    asvs: 3.5.1
    evidence:
      cwes: [384, 1021]
      regex:
        - '(csrf|headers|frameOptions|sessionFixation)\b.*(disable|none\()|ignoring(Request|Ant)Matchers'
    example:
      App.java: http.csrf(csrf -> csrf.disable());

  - id: java.binding
    title: Requests bind to input types, not entities
    look_for: >-
      Check whether any bound parameter is a persistent entity, and what bean copies carry over.
    why: Spring sets every property that the request names, nested ones included.
    good: Each handler takes a record that holds only the writable fields.
    cwe: 915
    asvs: 15.3.3
    evidence:
      regex:
        - '@ModelAttribute|BeanUtils\.(copyProperties|populate)|@RepositoryRestResource|setAllowedFields|@RequestBody'
    example:
      App.java: void save(@ModelAttribute Account account) {}

  - id: java.passwords
    title: Passwords go through a slow encoder
    look_for: Find the `PasswordEncoder` in use, and any digest applied to a password by hand.
    why: Plain or quickly hashed passwords are recovered soon after a leak.
    good: A delegating encoder with Argon2 or bcrypt.
    cwe: 916
    asvs: 11.4.2
    evidence:
      cwes: [256, 759]
      regex:
        - '(NoOp|Standard|MessageDigest|Md4|withDefault)PasswordEncoder|\{noop\}|(md5|sha\w*)(Hex)?\(.*passw'
        - 'new \w+PasswordEncoder\(|PBEKeySpec\(|BCrypt\.hashpw'
    example:
      App.java: return NoOpPasswordEncoder.getInstance();

  - id: java.cryptography
    title: Ciphers and digests are current
    look_for: Read each algorithm string, and where keys and IVs come from. A bare `AES` means ECB.
    why: ECB shows patterns, CBC without a MAC can be altered, and a fixed IV breaks GCM.
    good: >-
      `AES/GCM/NoPadding` with a fresh IV, and SHA-256 or better.
    cwe: 327
    asvs: 11.3.2
    evidence:
      cwes: [326, 328, 329, 321, 780]
      regex:
        - 'Cipher\.getInstance\(|MessageDigest\.getInstance\(|SecretKeySpec\(|(Iv|GCM)ParameterSpec\('
    example:
      App.java: Cipher cipher = Cipher.getInstance("AES");

  - id: java.random
    title: Secrets come from SecureRandom
    look_for: >-
      See what each ordinary generator produces: tokens, codes and session ids matter.
    why: Two outputs of `java.util.Random` reveal all the rest.
    good: >-
      `SecureRandom` with no fixed seed, and at least 128 bits.
    cwe: 338
    asvs: 11.5.1
    evidence:
      cwes: [330, 336]
      regex:
        - 'new Random\(|Math\.random\(|ThreadLocalRandom|RandomStringUtils\.random|\.setSeed\('
    example:
      App.java: int code = new Random().nextInt(999999);

  - id: java.tls
    title: Clients verify certificates and host names
    look_for: >-
      Look for trust managers with empty methods, and for host name verifiers that always agree.
    why: Anyone on the path can then read and change the traffic.
    good: The default verification, with a trust store for a private authority.
    cwe: 295
    asvs: 12.3.2
    evidence:
      cwes: [297, 322]
      regex:
        - 'checkServerTrusted\(|HostnameVerifier|TrustAllStrategy|TrustSelfSigned|InsecureTrustManagerFactory'
    example:
      App.java: builder.setSSLHostnameVerifier(NoopHostnameVerifier.INSTANCE);

  - id: java.actuator
    title: Management endpoints are closed
    look_for: Read which Actuator endpoints, consoles and error details each profile exposes.
    why: A heap dump or the environment endpoint hands over every secret of the process.
    good: Only health is public. The rest is on another port, behind a login.
    cwe: 497
    asvs: 13.4.5
    evidence:
      cwes: [200]
      languages: [config]
      regex:
        - 'endpoints\.web\.exposure|^\s*exposure:|h2\.console|include-stacktrace|show-values|jolokia'
    example:
      application.properties: management.endpoints.web.exposure.include=*

  - id: java.shared-state
    title: Controllers keep no request data in fields
    look_for: >-
      Look for mutable fields in controllers, servlets and other singletons, and for thread-locals
      that are not cleared.
    why: One instance serves all users at once, so one user's data can appear in another's response.
    good: Request data lives in parameters and local variables.
    cwe: 488
    asvs: 15.4.1
    evidence:
      regex:
        - '^\s*(private|protected)\s+(static\s+)?(User|Account|String|HttpSession|HttpServletRequest)\s+(current\w+|request|session)\s*[;=]|new ThreadLocal'
    example:
      App.java: private User currentUser;
