# Settings that are spelled alike in every language.
languages: [python, javascript, java, go, php, ruby, csharp, kotlin, rust, scala]
rules:
  - id: cors-reflected-origin
    weakness: cors
    title: CORS reflects the request's origin
    severity: high
    ignore_case: true
    keywords: access-control-allow-origin
    regex: 'Access-Control-Allow-Origin\b[^\n]{0,12}?\b(?:req(?:uest)?|r|ctx|c|_SERVER)\b[^\n]{0,40}origin'
    nearby: Allow-Credentials
    unless_nearby: 'allowed|whitelist|includes\(|contains\(|in_array'
    match: "h['Access-Control-Allow-Origin'] = request.headers['Origin']\nh['Access-Control-Allow-Credentials'] = 'true'"
    clean: "h['Access-Control-Allow-Origin'] = SHOP\nh['Access-Control-Allow-Credentials'] = 'true'"
  - id: cors-wildcard-header
    weakness: cors
    severity: low
    confidence: low
    languages: [python, javascript, java, go, php, ruby, csharp, kotlin, rust, config]
    ignore_case: true
    keywords: access-control-allow-origin
    regex: 'Access-Control-Allow-Origin["''\]\s,:=>]{1,8}\*'
    match: "response.headers['Access-Control-Allow-Origin'] = '*'"
    clean: "response.headers['Access-Control-Allow-Origin'] = 'https://shop.test'"
  - id: csp-unsafe-script
    weakness: protection-off
    title: Content security policy allows inline script
    confidence: low
    languages: [python, javascript, java, go, php, ruby, csharp, kotlin, config, template]
    keywords: unsafe-inline
    regex: 'script-src\b[^;"\n]{0,300}''unsafe-inline'''
    unless: nonce|strict-dynamic
    fix: Allow scripts by nonce or by hash.
    match: "policy = \"script-src 'self' 'unsafe-inline'\""
    clean: "policy = \"script-src 'self'; style-src 'unsafe-inline'\""
  - id: database-tls-off
    weakness: tls-verification
    title: Database certificate not verified
    severity: medium
    languages: [python, javascript, java, go, php, ruby, csharp, kotlin, config, json]
    ignore_case: true
    keywords: [trustservercertificate=true, verifyservercertificate=false, tlsallowinvalid, tls=skip-verify]
    regex: 'TrustServerCertificate=true|verifyServerCertificate=false|tlsAllowInvalid\w+=true|tls=skip-verify'
    unless: localhost|127\.0\.0\.1
    match: 'url = "Server=db;TrustServerCertificate=True"'
    clean: 'url = "Server=localhost;TrustServerCertificate=True"'
  - id: node-tls-checks-off
    weakness: tls-verification
    confidence: high
    languages: [javascript, config, shell, json]
    keywords: node_tls_reject_unauthorized
    regex: 'NODE_TLS_REJECT_UNAUTHORIZED["'']?\]?\s*[:= ]\s*["'']?0'
    match: process.env.NODE_TLS_REJECT_UNAUTHORIZED = "0"
    clean: if (process.env.NODE_TLS_REJECT_UNAUTHORIZED === "0") warn()
  - id: password-sent-over-http
    weakness: cleartext
    title: Credential sent over plain HTTP
    ignore_case: true
    keywords: [password=, api_key=, apikey=, token=]
    regex: '["''`]http://(?!localhost|127\.|0\.0\.0\.0|\$|\{|%|[\w.-]*example)[\w-]+\.[^\s"''`]{1,200}[?&](?:password|api_?key|(?:access_)?token)='
    match: 'get("http://api.shop.test/v1?api_key=" + key)'
    clean: 'get("https://api.shop.test/v1?api_key=" + key)'
  - id: mybatis-text-substitution
    weakness: sql
    title: MyBatis ${} substitution
    fix: "Use #{}, which binds the value."
    languages: xml
    keywords: "${"
    regex: '(?i:=|\blike\b|\bin\s*\(|\border by\b)[\s''%]*\$\{[\w.]+\}'
    requires: '<mapper\b'
    match: "<mapper><select>SELECT a FROM t WHERE b = '${b}'</select></mapper>"
    clean: "<mapper><select>SELECT a FROM t WHERE b = #{b}</select></mapper>"
  - id: sql-seeded-weak-password
    weakness: password-hash
    languages: sql
    ignore_case: true
    keywords: [md5(, sha1(]
    regex: '\b(?:md5|sha1)\(\s*(?:''[^'']*''|\w*pass\w*)\s*\)'
    nearby: pass|pwd
    match: "INSERT INTO users (name, password) VALUES ('a', md5('a'));"
    clean: "SELECT md5(body) FROM files;"
