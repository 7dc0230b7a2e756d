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
  - id: sql-password-fast-hash
    weakness: password-hash
    once: true
    languages: sql
    ignore_case: true
    keywords: [md5(, sha1(]
    regex: '\b(?:md5|sha1)\(\s*[\w.@:]*(?:pass|pwd)\w*\s*\)'
    match: "INSERT INTO users (name, password) VALUES ('a', md5(new_password));"
    clean: "SELECT md5(body) FROM files;"
  - id: regex-nested-repetition
    title: Regular expression with nested repetition
    cwe: 1333
    severity: medium
    confidence: low
    reason: The inner and outer repetitions can split the same text in exponentially many ways, so a short input that almost matches hangs the engine.
    fix: Remove one of the repetitions, or make the inner one possessive.
    languages: [python, javascript, java, php, ruby, csharp, kotlin]
    keywords: ["+)+", "+)*", "*)+", "*)*", "?)+", "?)*", ")+)+", "*){", "+){"]
    regex: |-
      (?x)
      (?(DEFINE)(?P<atom>\[(?:[^\]\\\n]|\\.){1,80}\]|\\\\?[wdsSWD]|[.\w ]|\([.\w]\)))
      (?<!\\)\((?:\?:)?(?:(?&atom)[?*])*(?&atom)[+*](?:(?&atom)[?*])*\)(?:[+*](?![+\s])|\{\d+,\})
    unless: '/:\w+\(\.\*\)\*'
    match: ['re.compile(r"^(\w+\s?)*$")', 'NAME = "([a-z]+)+@"']
    clean: ['re.compile(r"^(\w+\s)*$")', 're.compile(r"(?:\.\d+)+")']
  - id: access-decided-by-cookie
    title: Access decided by a value that the client sets
    cwe: 285
    severity: high
    reason: A user can give a plain cookie or header any value, and so any role.
    fix: Keep the role on the server, or in a signed session.
    ignore_case: true
    keywords: ["admin'", 'admin"', "role'", 'role"', cookies.]
    regex: '(?<!signed_?)(?:cookies|\$_COOKIE|headers)(?:\.get\(|\[|\.)["'']?(?:x-)?(?:(?:is[_-]?)?admin|(?:user[_-]?)?role|logged_?in|authenticated)["'']?[\])]?\s*[=!]='
    match: ['if request.COOKIES.get("admin") == "1":', "if (req.cookies.role === 'admin')"]
    clean: "if (req.signedCookies.role === 'admin')"
  - id: session-encoded-not-signed
    title: Session value encoded, not signed
    cwe: 565
    severity: high
    reason: Base64 hides nothing and proves nothing, so a user can write a session for anyone.
    fix: Use the framework's signed sessions, or a random id that the server looks up.
    ignore_case: true
    keywords: [b64encode(, base64_encode(, btoa(]
    regex: '\b(?:session|auth)_?(?:token|cookie|id)?\s*=\s*(?:[\w.]*b64encode|base64_encode|btoa)\([^\n]*(?:user|name|role|email)'
    unless: random|hmac|sign|crypt|passw
    match: session = base64.b64encode(username.encode())
    clean: session = base64.b64encode(os.urandom(32))
  - id: login-reveals-accounts
    title: Login tells an unknown user from a wrong password
    cwe: 204
    severity: low
    confidence: low
    reason: The two answers let an attacker list the accounts that exist.
    fix: Give one answer for both.
    once: true
    ignore_case: true
    keywords: [user not found, user does not exist, username does not exist, no such user, unknown user, invalid username, incorrect username, email not found]
    regex: '["''](?:user(?:name)? (?:not found|does not exist)|email not found|no such user|unknown user(?:name)?|(?:invalid|incorrect) username)[.!]?["'']'
    unless: '\blog\w*\.|["'']\s*(?:=>|:)\s*["''](?<=^\s*["''][^"'']* [^"'']*\W+)'
    nearby: '["''](?:(?:wrong|incorrect|invalid) password|password (?:is )?(?:not correct|incorrect|wrong))'
    match: "if not user: fail('User not found')\nif not ok: fail('Wrong password')"
    clean: "if not user: fail('User not found')"
  - id: hsts-turned-off
    weakness: protection-off
    title: Strict transport security turned off
    languages: [python, javascript, java, go, php, ruby, csharp, kotlin, config]
    ignore_case: true
    keywords: max-age=0
    regex: 'Strict-Transport-Security\W{1,8}max-age=0\b'
    match: 'add("Strict-Transport-Security", "max-age=0")'
    clean: 'add("Cache-Control", "max-age=0")'
