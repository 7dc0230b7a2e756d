languages: rust
rules:
  - id: rust-sql-formatted
    weakness: sql
    keywords: format!
    requires: '(?i)"(?:select|insert|update|delete)\s'
    pattern: [$F($Q), "$F($Q, $$$)"]
    where: {F: '(?:query\w*|execute|prepare)$', Q: '(?is)^&?format!\(.*\b(?:where|values|set)\b.*\{'}
    match: fn f() { sqlx::query(&format!("SELECT a FROM t WHERE b = '{}'", b)); }
    clean: fn f() { sqlx::query("SELECT a FROM t WHERE b = $1").bind(b); }
  - id: rust-shell-command
    weakness: command
    keywords: '"-c"'
    pattern: Command::new($SH).arg("-c").arg($C)
    where: {SH: 'sh"$'}
    dynamic: C
    match: fn f() { Command::new("sh").arg("-c").arg(format!("ping {}", host)); }
    clean: fn f() { Command::new("sh").arg("-c").arg("uptime"); }
  - id: rust-tls-verify-off
    weakness: tls-verification
    keywords: [danger_accept_invalid, "sslverifymode::none"]
    pattern: [$B.danger_accept_invalid_certs(true), $B.danger_accept_invalid_hostnames(true), "$B.set_verify(SslVerifyMode::NONE)"]
    match: fn f() { Client::builder().danger_accept_invalid_certs(true); }
    clean: fn f() { Client::builder().danger_accept_invalid_certs(false); }
  - id: rust-weak-hash
    weakness: weak-hash
    keywords: ["md5::", "sha1::"]
    pattern: $F($$$)
    where: {F: '^(?:\w+::)?(?:(?:Md5|Sha1)::(?:new|digest)|md5::compute)$'}
    match: fn f() { md5::compute(data); }
    clean: fn f() { Sha256::digest(data); }
  - id: rust-jwt-unverified
    weakness: jwt-unverified
    keywords: [insecure_disable_signature, insecure_decode]
    pattern: $F($$$)
    where: {F: '(?:insecure_disable_signature_validation|insecure_decode)(?:::<.*>)?$'}
    match: fn f() { validation.insecure_disable_signature_validation(); }
    clean: fn f() { decode(token, key, validation); }
  - id: rust-cors-any-origin
    weakness: cors
    keywords: [permissive(, allow_any_origin(]
    pattern: ["Cors::permissive()", "CorsLayer::permissive()", "CorsLayer::very_permissive()", $C.allow_any_origin()]
    match: fn f() { app.layer(CorsLayer::very_permissive()); }
    clean: fn f() { app.layer(CorsLayer::new()); }
  - id: rust-uninitialised-memory
    title: Uninitialised memory used as a value
    cwe: 908
    severity: medium
    reason: Reading the value is undefined behaviour, and can leak earlier data.
    fix: Keep it in MaybeUninit until every byte is written.
    keywords: [uninitialized(, uninit().assume_init]
    pattern: ["mem::uninitialized()", "std::mem::uninitialized()", "MaybeUninit::uninit().assume_init()"]
    unless_nearby: \[MaybeUninit<
    match: "fn f() { let a: [u8; 8] = unsafe { mem::uninitialized() }; }"
    clean: fn f() { let a = MaybeUninit::uninit(); }
  - id: rust-world-writable
    weakness: permissions
    keywords: _mode(0o
    pattern: ["Permissions::from_mode($MODE)", $P.set_mode($MODE)]
    where: {MODE: '^0o[0-7]{2}[2367]$'}
    match: fn f() { Permissions::from_mode(0o777); }
    clean: fn f() { Permissions::from_mode(0o600); }
