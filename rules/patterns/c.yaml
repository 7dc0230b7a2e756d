languages: c
rules:
  - id: c-gets
    weakness: overflow
    cwe: 242
    confidence: high
    fix: Use fgets().
    keywords: gets(
    pattern: gets($B)
    match: void f() { gets(line); }
    clean: void f() { fgets(line, sizeof line, stdin); }
  - id: c-unbounded-copy
    weakness: overflow
    confidence: low
    fix: Use snprintf() with the size of the buffer.
    keywords: [strcpy(, strcat(]
    pattern: ["strcpy($D, $S)", "strcat($D, $S)"]
    dynamic: S
    nearby: 'char\s+\w+\s*\['
    unless_nearby: strlen|alloc
    match: void f(char *s) { char b[8]; strcpy(b, s); }
    clean: void f() { char b[8]; strcpy(b, "a"); }
  - id: c-unbounded-format
    weakness: overflow
    confidence: low
    fix: Use snprintf().
    keywords: sprintf(
    pattern: sprintf($D, $F, $$$)
    where: {F: '%s'}
    unless_nearby: strlen
    match: void f() { sprintf(b, "%s", s); }
    clean: void f() { sprintf(b, "%d", n); }
  - id: c-unbounded-scan
    weakness: overflow
    fix: Give each %s a width.
    keywords: scanf(
    pattern: ["scanf($F, $$$)", "fscanf($S, $F, $$$)", "sscanf($S, $F, $$$)"]
    where: {F: '%[s\[]'}
    match: void f() { scanf("%s", b); }
    clean: void f() { scanf("%7s", b); }
  - id: c-format-string
    title: Format string is not a constant
    cwe: 134
    severity: high
    reason: A % in the text reads or writes the program's memory.
    fix: Pass the text as the argument of "%s".
    keywords: [printf(, syslog(]
    pattern: [printf($F), "fprintf($S, $F)", "syslog($S, $F)", "snprintf($S, $N, $F)"]
    where: {F: '^[a-z][\w.>\[\]-]*$'}
    match: void f() { printf(name); }
    clean: void f() { printf("%s", name); }
  - id: c-shell-command
    weakness: command
    keywords: [system(, popen(]
    pattern: [system($C), "popen($C, $M)"]
    dynamic: C
    match: void f() { system(command); }
    clean: void f() { system("uptime"); }
  - id: c-temp-name
    weakness: temp-file
    fix: Use mkstemp().
    keywords: [mktemp(, tmpnam(, tempnam(]
    pattern: [mktemp($X), tmpnam($X), "tempnam($D, $X)"]
    match: void f() { tmpnam(b); }
    clean: void f() { mkstemp(b); }
  - id: c-weak-hash
    weakness: weak-hash
    keywords: [md5, sha1]
    pattern: [MD5($$$), SHA1($$$), MD5_Init($C), SHA1_Init($C), EVP_md5(), EVP_sha1()]
    match: void f() { EVP_DigestInit(c, EVP_md5()); }
    clean: void f() { EVP_DigestInit(c, EVP_sha256()); }
  - id: c-tls-verify-off
    weakness: tls-verification
    keywords: [ssl_verify_none, curlopt_ssl_verify]
    pattern: ["SSL_CTX_set_verify($C, SSL_VERIFY_NONE, $F)", "curl_easy_setopt($C, $O, $V)"]
    where: {O: 'SSL_VERIFY(?:PEER|HOST)', V: '^(?:0L?|false|FALSE)$'}
    match: void f() { curl_easy_setopt(c, CURLOPT_SSL_VERIFYPEER, 0L); }
    clean: void f() { curl_easy_setopt(c, CURLOPT_SSL_VERIFYPEER, 1L); }
  - id: c-privilege-drop-unchecked
    title: Result of dropping privileges ignored
    cwe: 273
    severity: medium
    reason: If the call fails, the program goes on with its old privileges.
    fix: Stop unless the call returns 0.
    keywords: [setuid(, setgid(, seteuid(]
    rule: {kind: expression_statement, regex: '^set(e?uid|gid)\('}
    match: void f() { setuid(id); }
    clean: void f() { if (setuid(id)) abort(); }
