languages: kotlin
rules:
  - id: kotlin-sql-built
    weakness: sql
    confidence: medium
    keywords: [query(, execsql(, execute, preparestatement(]
    requires: '(?i)"\s*(?:select|insert|update|delete)\s'
    pattern: [$D.$F($Q), "$D.$F($Q, $$$)"]
    where: {F: '^(?:rawQuery|execSQL|execute(?:Query|Update)?|prepareStatement|create(?:Native)?Query|query)$', Q: '(?s)\b(?i:where|values|set)\b.*(?:\$\{?[a-z]|"\s*\+\s*[a-z])'}
    match: db.rawQuery("SELECT a FROM t WHERE b = '$b'", null)
    clean: db.rawQuery("SELECT a FROM t WHERE b = ?", arrayOf(b))
  - id: kotlin-command-built
    weakness: command
    keywords: getruntime().exec(
    pattern: Runtime.getRuntime().exec($C)
    where: {C: '^".*(?:\$|"\s*\+)'}
    match: Runtime.getRuntime().exec("ping $host")
    clean: Runtime.getRuntime().exec("uptime")
  - id: kotlin-weak-hash
    weakness: weak-hash
    keywords: messagedigest.getinstance
    pattern: MessageDigest.getInstance($A)
    where: {A: '(?i)^"(?:md[25]|sha-?1?)"'}
    match: MessageDigest.getInstance("MD5")
    clean: MessageDigest.getInstance("SHA-256")
  - id: kotlin-weak-cipher
    weakness: weak-cipher
    keywords: cipher.getinstance
    pattern: Cipher.getInstance($A)
    where: {A: '(?i)^"(?:des|rc[24]|blowfish|aes"|aes/ecb)'}
    match: Cipher.getInstance("AES")
    clean: Cipher.getInstance("AES/GCM/NoPadding")
  - id: kotlin-trust-all-certificates
    weakness: tls-verification
    keywords: [checkservertrusted, hostnameverifier]
    rule: {any: [{kind: function_declaration, regex: 'fun checkServerTrusted\([^)]*\)\s*(\{\s*\}|=\s*Unit)$'}, {kind: call_suffix, regex: '^\{[^}]*->\s*true\s*\}$', follows: {regex: '[hH]ostnameVerifier$'}}]}
    match: ["fun checkServerTrusted(c: Array<X509Certificate>, t: String) {}", "builder.hostnameVerifier { _, _ -> true }"]
    clean: "fun checkServerTrusted(c: Array<X509Certificate>, t: String) { inner.check(c) }"
  - id: kotlin-webview-ssl-error
    weakness: tls-verification
    keywords: onreceivedsslerror
    pattern: $H.proceed()
    rule: {inside: {kind: function_declaration, stopBy: end, regex: onReceivedSslError}}
    match: "fun onReceivedSslError(h: SslErrorHandler) { h.proceed() }"
    clean: "fun onReceivedSslError(h: SslErrorHandler) { h.cancel() }"
  - id: kotlin-object-stream
    weakness: deserialisation
    keywords: objectinputstream(
    pattern: ObjectInputStream($X)
    unless_file: (?i)ObjectInputFilter
    match: ObjectInputStream(input).readObject()
    clean: DataInputStream(input).readInt()
  - id: kotlin-cors-any-origin
    weakness: cors
    keywords: anyhost(
    pattern: anyHost()
    match: install(CORS) { anyHost() }
    clean: install(CORS) { allowHost("shop.test") }
