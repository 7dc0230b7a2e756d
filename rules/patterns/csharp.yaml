languages: csharp
rules:
  - id: csharp-sql-built
    weakness: sql
    confidence: medium
    keywords: [command(, dataadapter(, commandtext, sqlraw, .query, .execute]
    pattern: [new $T($Q), "new $T($Q, $$$)", $C.CommandText = $Q, $D.$F($Q), "$D.$F($Q, $$$)"]
    where: {T: '(?:Sql|Sqlite|SQLite|Npgsql|Oracle|OleDb|Odbc)(?:Command|DataAdapter)$', F: '^(?:\w+SqlRaw|SqlQueryRaw|Query\w*|Execute(?:Scalar)?)(?:Async)?(?:<.*>)?$', Q: '(?i)\b(?:select|insert|update|delete|exec)\b'}
    built: Q
    match: var c = new SqlCommand("SELECT a FROM t WHERE b = " + b, connection);
    clean: var c = new SqlCommand("SELECT a FROM t WHERE b = @b", connection);
  - id: csharp-sql-variable
    weakness: sql
    confidence: medium
    keywords: [command(, dataadapter(]
    pattern: [new $T($V), "new $T($V, $$$)"]
    where: {T: '(?:Sql|Sqlite|SQLite|Npgsql|Oracle|OleDb|Odbc)(?:Command|DataAdapter)$'}
    rule: {inside: {kind: block, stopBy: end, has: {kind: local_declaration_statement, has: {has: {kind: variable_declarator, all: [{has: {field: name, pattern: $V}}, {regex: '(?s)\b(?i:where|set|values)\b.*("\s*\+\s*[a-z]|\{\w)'}]}}}}}
    match: class A { void F() { var q = "SELECT a FROM t WHERE b = " + b; var c = new SqlCommand(q, db); } }
    clean: class A { void F() { var q = "SELECT a FROM t WHERE b = @b"; var c = new SqlCommand(q, db); } }
  - id: csharp-command-built
    weakness: command
    keywords: [process.start(, processstartinfo]
    pattern: ["Process.Start($P, $C)", "new ProcessStartInfo($P, $C)", $I.Arguments = $C]
    built: C
    match: Process.Start("cmd.exe", "/c ping " + host);
    clean: Process.Start("cmd.exe", "/c ver");
  - id: csharp-binary-formatter
    weakness: deserialisation
    confidence: medium
    keywords: [binaryformatter, soapformatter, netdatacontractserializer, losformatter, objectstateformatter]
    pattern: new $T($$$)
    where: {T: '(?:(?:Binary|Soap|Los|ObjectState)Formatter|NetDataContractSerializer)$'}
    match: var o = new BinaryFormatter().Deserialize(stream);
    clean: var o = new DataContractSerializer(type); // not BinaryFormatter
  - id: csharp-json-type-names
    weakness: deserialisation
    confidence: medium
    keywords: typenamehandling.
    rule: {kind: member_access_expression, regex: '^TypeNameHandling\.(All|Auto|Objects|Arrays)$'}
    unless_file: SerializationBinder
    match: settings.TypeNameHandling = TypeNameHandling.All;
    clean: settings.TypeNameHandling = TypeNameHandling.None;
  - id: csharp-xml-entities
    weakness: xxe
    keywords: [dtdprocessing.parse, xmlurlresolver]
    rule: {kind: assignment_expression, regex: 'DtdProcessing\.Parse$|XmlResolver\s*=\s*new XmlUrlResolver\(\)$'}
    match: settings.DtdProcessing = DtdProcessing.Parse;
    clean: settings.DtdProcessing = DtdProcessing.Prohibit;
  - id: csharp-weak-hash
    weakness: weak-hash
    keywords: [md5, sha1]
    pattern: [$H.Create(), $H.HashData($$$), new $T()]
    where: {H: '(?:^|\.)(?:MD5|SHA1)$', T: '^(?:MD5|SHA1)(?:CryptoServiceProvider|Managed|Cng)$'}
    match: var h = MD5.Create();
    clean: var h = SHA256.Create();
  - id: csharp-weak-cipher
    weakness: weak-cipher
    keywords: [des.create, rc2, descryptoserviceprovider, ciphermode.ecb]
    pattern: [$H.Create(), new $T(), $C.Mode = CipherMode.ECB]
    where: {H: '^(?:DES|TripleDES|RC2)$', T: '^(?:DES|TripleDES|RC2)CryptoServiceProvider$'}
    match: [var c = DES.Create();, aes.Mode = CipherMode.ECB;]
    clean: var c = Aes.Create();
  - id: csharp-weak-random
    weakness: weak-random
    fix: Use RandomNumberGenerator.
    keywords: new random(
    pattern: new Random($$$)
    nearby: (?i)(?<!cancellation)token|secret|passw|session|nonce|salt|\botp
    match: var token = new Random().Next();
    clean: var delay = new Random().Next();
  - id: csharp-tls-verify-off
    weakness: tls-verification
    keywords: validationcallback
    rule: {kind: assignment_expression, regex: '^[\w.]*ValidationCallback\s*\+?=[^;]*(=>\s*true$|\{\s*return true;\s*\}$|DangerousAcceptAny)'}
    match: handler.ServerCertificateCustomValidationCallback = (a, b, c, d) => true;
    clean: handler.ServerCertificateCustomValidationCallback = CheckPin;
  - id: csharp-jwt-checks-off
    weakness: jwt-unverified
    keywords: [requiresignedtokens, validatelifetime, requireexpirationtime]
    rule: {kind: assignment_expression, regex: '^[\w.]*(RequireSignedTokens|ValidateLifetime|RequireExpirationTime)\s*=\s*false$'}
    match: var p = new TokenValidationParameters { RequireSignedTokens = false };
    clean: var p = new TokenValidationParameters { ValidateLifetime = true };
  - id: csharp-cookie-not-secure
    weakness: cookie-secure
    keywords: [secure = false, cookiesecurepolicy.none]
    rule: {kind: assignment_expression, regex: '^([\w.]+\.)?(Secure\s*=\s*false|SecurePolicy\s*=\s*CookieSecurePolicy\.None)$'}
    match: var o = new CookieOptions { Secure = false };
    clean: var o = new CookieOptions { Secure = true };
  - id: csharp-cors-any-origin
    weakness: cors
    keywords: [allowanyorigin, setisoriginallowed]
    pattern: [$P.AllowAnyOrigin(), $P.SetIsOriginAllowed($O => true)]
    match: policy.SetIsOriginAllowed(_ => true).AllowCredentials();
    clean: policy.WithOrigins("https://shop.test");
  - id: csharp-antiforgery-off
    weakness: csrf
    keywords: ignoreantiforgerytoken
    rule: {kind: attribute, regex: ^IgnoreAntiforgeryToken}
    paths: ["*", "!Error*"]
    match: "[IgnoreAntiforgeryToken] class A {}"
    clean: "[ValidateAntiForgeryToken] class A {}"
  - id: csharp-developer-exception-page
    weakness: error-detail
    keywords: usedeveloperexceptionpage
    pattern: $A.UseDeveloperExceptionPage()
    rule: {not: {inside: {kind: if_statement, stopBy: end}}}
    match: app.UseDeveloperExceptionPage();
    clean: if (env.IsDevelopment()) { app.UseDeveloperExceptionPage(); }
  - id: csharp-zip-entry-path
    weakness: path
    keywords: extracttofile
    pattern: Path.Combine($D, $E.FullName)
    unless_file: StartsWith\(
    match: entry.ExtractToFile(Path.Combine(folder, entry.FullName));
    clean: entry.ExtractToFile(Path.Combine(folder, entry.Name));
  - id: csharp-ldap-filter-built
    title: LDAP filter assembled from values
    cwe: 90
    severity: medium
    confidence: low
    reason: A value that is joined into the filter can change which entries it selects.
    fix: Escape each value as RFC 4515 describes.
    keywords: directorysearcher
    rule: {kind: assignment_expression, regex: '^[\w.]*Filter\s*=', has: {field: right, pattern: $Q}}
    built: Q
    match: DirectorySearcher s = Make(); s.Filter = "(uid=" + name + ")";
    clean: DirectorySearcher s = Make(); s.Filter = "(objectClass=user)";
