languages: php
rules:
  - id: php-password-fast-hash
    weakness: password-hash
    keywords: [md5(, sha1(, hash(]
    requires: '\b(?:md5|sha1|hash)\([^;]{0,200}?(?i:pass|pwd)'
    pattern: [md5($X), sha1($X), "hash($A, $X)"]
    where: {X: '(?i)pass(?:w|_|\b)|pwd'}
    match: $stored = md5($password);
    clean: $stored = password_hash($password, PASSWORD_ARGON2ID);
  - id: php-weak-hash
    weakness: weak-hash
    confidence: low
    keywords: [md5, sha1]
    pattern: [md5($X), sha1($X), "hash($A, $X)"]
    where: {A: '(?i)^.(?:md[45]|sha1).$', X: '(?i)^(?!.*(?:pass(?:w|_|\b)|pwd))'}
    nearby: (?i)token|secret|signature|session|cookie|nonce|csrf|auth
    match: $signature = md5($secret . $body);
    clean: $cacheKey = md5($url);
  - id: php-password-hash-cost
    weakness: password-hash
    title: Password hash with too low a cost
    severity: medium
    keywords: [password_hash(, hash_pbkdf2(]
    pattern: ["password_hash($P, $A, $O)", "hash_pbkdf2($A, $P, $S, $N)", "hash_pbkdf2($A, $P, $S, $N, $$$)"]
    where: {O: 'cost.\s*=>\s*\d\b', N: '^\d{1,4}$'}
    match: password_hash($p, PASSWORD_BCRYPT, ['cost' => 4]);
    clean: password_hash($p, PASSWORD_BCRYPT, ['cost' => 12]);
  - id: php-weak-cipher
    weakness: weak-cipher
    confidence: high
    keywords: [openssl_encrypt(, openssl_decrypt(, mcrypt_]
    pattern: ["openssl_encrypt($D, $A, $$$)", "openssl_decrypt($D, $A, $$$)", mcrypt_encrypt($$$)]
    where: {A: '(?i)^["''](?:des|rc[24]|bf|.*ecb)'}
    match: openssl_encrypt($text, 'aes-128-ecb', $key);
    clean: openssl_encrypt($text, 'aes-256-gcm', $key, 0, $iv, $tag);
  - id: php-static-iv
    weakness: static-iv
    keywords: openssl_encrypt(
    pattern: ["openssl_encrypt($D, $A, $K, $O, $IV)"]
    where: {IV: '^(?:["''][^$]*$|str_repeat)'}
    match: openssl_encrypt($text, 'aes-256-cbc', $key, 0, '0000000000000000');
    clean: openssl_encrypt($text, 'aes-256-cbc', $key, 0, $iv);
  - id: php-weak-random
    weakness: weak-random
    fix: Use random_bytes() or random_int().
    keywords: [rand(, uniqid(, lcg_value(, str_shuffle(]
    pattern: [rand($$$), mt_rand($$$), uniqid($$$), lcg_value(), str_shuffle($$$)]
    nearby: '(?i)token(?!iz|s\b)|secret|passw|session_?id|nonce|salt|\botp|csrf|api_?key'
    match: $token = uniqid();
    clean: $delay = mt_rand(1, 9);
  - id: php-loose-hash-comparison
    title: Hash compared loosely
    cwe: 697
    severity: medium
    reason: With ==, any two hashes of the form 0e123 are equal, and so are a hash and true.
    fix: Use hash_equals().
    keywords: [md5(, sha1(, hash(, hash_hmac(]
    requires: '[=!]=\s*(?:md5|sha1|hash(?:_hmac)?)\(|\b(?:md5|sha1|hash(?:_hmac)?)\([^;{]*[^=!][=!]=[^=]'
    pattern: [$A == $B, $A != $B]
    rule: {has: {kind: function_call_expression, regex: '^(md5|sha1|hash|hash_hmac)\('}}
    match: if (hash_hmac('sha256', $body, $key) == $given) { ok(); }
    clean: if (hash_equals(hash_hmac('sha256', $body, $key), $given)) { ok(); }
  - id: php-cookie-not-secure
    weakness: cookie-secure
    keywords: setcookie(
    pattern: ["setcookie($N, $V)", "setcookie($N, $V, $E)", "setcookie($N, $V, $E, $P)", "setcookie($N, $V, $E, $P, $D)", "setcookie($N, $V, $E, $P, $D, false)"]
    where: {N: (?i)sess|token|auth|jwt|user|login|remember|sid, V: '^(?!["'']{2}|null|false)', E: '^(?!\$opt|(?s:.*)secure.\s*=>(?!\s*false))'}
    match: setcookie('session', $id, time() + 3600);
    clean: ["setcookie('session', $id, ['secure' => true]);", "setcookie('session', $id, 0, '/', '', true, true);"]
  - id: php-cookie-not-httponly
    weakness: cookie-httponly
    keywords: setcookie(
    pattern: ["setcookie($N, $V, $E, $P, $D, $S, false)", "setcookie($N, $V, $O)"]
    where: {O: 'httponly.\s*=>\s*false'}
    match: setcookie('session', $id, 0, '/', '', true, false);
    clean: setcookie('session', $id, 0, '/', '', true, true);
  - id: php-sql-built
    weakness: sql
    keywords: [query(, "->exec(", "->prepare(", raw(, "db::", "->get_"]
    requires: '\b(?i:where|values|set|order by)\s[^;]{0,300}?[=(,'']\s*(?:["'']\s*\.\s*|\{)?\$(?!this|wpdb)'
    pattern: [mysql_query($Q), "mysqli_query($C, $Q)", pg_query($Q), "pg_query($C, $Q)", $D->$F($Q), "DB::$F($Q)"]
    where: {F: '^(?:query|exec|prepare|select|statement|unprepared|get_(?:results|row|var))$', Q: '(?is)\b(?:where|values|set|order by)\b.*[=(,'']\s*(?:["'']\s*\.\s*|\{)?\$(?!this|wpdb)'}
    built: Q
    backstop: true
    unless: (?i)escape|quote|intval|\(int\)
    match: $db->query("SELECT a FROM t WHERE b = '$b'");
    clean: $db->prepare("SELECT a FROM t WHERE b = ?");
  - id: php-shell-built
    weakness: command
    keywords: [exec(, system(, passthru(, popen(, proc_open(]
    requires: '(?<![\w>:])(?:shell_exec|exec|system|passthru|popen|proc_open)\('
    pattern: [$F($C), "$F($C, $$$)"]
    where: {F: '^(?:shell_exec|exec|system|passthru|popen|proc_open)$'}
    built: C
    backstop: true
    unless_nearby: escapeshellarg
    match: system("ping " . $host);
    clean: system("ping " . escapeshellarg($host));
  - id: php-eval
    weakness: code
    keywords: [eval(, create_function(]
    pattern: [eval($X), "create_function($A, $X)"]
    dynamic: X
    backstop: true
    match: eval($code);
    clean: eval('return 1;');
  - id: php-unserialize
    weakness: deserialisation
    fix: Use json_decode(), or pass ['allowed_classes' => false].
    keywords: unserialize(
    pattern: unserialize($X)
    unless: 'allowed_classes|\(serialize\('
    backstop: true
    match: $cart = unserialize($blob);
    clean: $cart = unserialize($blob, ['allowed_classes' => false]);
  - id: php-extract-request
    weakness: mass-assignment
    title: Request turned into variables
    cwe: 621
    severity: high
    confidence: high
    reason: A request can overwrite any variable in scope.
    keywords: extract($_
    pattern: extract($X)
    where: {X: '^\$_(?:GET|POST|REQUEST|COOKIE)$'}
    unless: EXTR_SKIP|EXTR_PREFIX
    match: extract($_POST);
    clean: extract($_POST, EXTR_SKIP);
  - id: php-info-page
    weakness: debug
    title: phpinfo() page
    cwe: 200
    fix: Remove the call.
    keywords: phpinfo(
    pattern: phpinfo($$$)
    match: phpinfo();
    clean: phpversion();
  - id: php-world-writable
    weakness: permissions
    keywords: chmod(
    pattern: chmod($P, $MODE)
    where: {MODE: '^0o?[0-7]{2}[2367]$'}
    match: chmod($path, 0777);
    clean: chmod($path, 0644);
  - id: php-fixed-temp-path
    weakness: temp-file
    once: true
    fix: Use tempnam() or tmpfile().
    keywords: /tmp/
    pattern: file_put_contents($P, $$$)
    where: {P: '^["'']/tmp/'}
    match: file_put_contents('/tmp/report', $data);
    clean: file_put_contents(tempnam('/tmp/', 'r'), $data);
