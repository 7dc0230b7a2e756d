domain: php
languages: [php]
checklist:
  - id: php.sql
    title: SQL is built with parameters
    look_for: >-
      Look for variables inside statements, and for the raw methods of the query builder. Escaping
      does nothing for an unquoted number.
    why: One value joined into a statement lets a caller read or change the whole database.
    good: Prepared statements carry the values. Sort columns come from a fixed array.
    cwe: 89
    asvs: 1.2.4
    evidence:
      regex:
        - '\b(select\b.*\bfrom|insert into|delete from|update \w+ set|order by)\b.*\$\w'
        - '(where|select|orderBy|having)Raw\(|DB::(raw|select|statement|unprepared)\(|(mysqli?|pg)_query\(|->query\('
    example:
      index.php: <?php $db->query("SELECT * FROM users WHERE id = $id");

  - id: php.commands
    title: Commands escape every argument
    look_for: >-
      Trace what reaches each shell function and backtick. `escapeshellcmd` still allows extra
      arguments.
    why: Nearly all of PHP's process functions run a shell.
    good: >-
      `proc_open` with an array, or `escapeshellarg` on each value.
    cwe: 78
    asvs: 1.2.5
    evidence:
      queries: ['cpg.sink("command|argument").where(_.argument.argumentIndexGt(0).whereNot(_.isLiteral))']
      cwes: [77, 88]
      regex:
        - '(?<![\w>:$])(exec|system|passthru|shell_exec|popen|proc_open)\s*\(|fromShellCommandline\(|=\s*`.*\$'
    example:
      index.php: <?php shell_exec("ping " . $host);

  - id: php.includes
    title: Input never chooses the file to include
    look_for: Read each `include` and `require` whose path holds a variable.
    why: Stream wrappers, logs and uploads turn a chosen path into running code.
    good: The input is a key into a fixed list of files.
    cwe: 98
    asvs: 5.3.2
    evidence:
      rules: [php-ini-remote-include]
      regex:
        - '\b(include|require)(_once)?\b[^;]*\$\w'
    example:
      index.php: <?php include $_GET["page"];

  - id: php.code
    title: Input is never code or a function's name
    look_for: >-
      Look at `eval`, callbacks and class names held in variables, and templates compiled from
      strings.
    why: A caller who names the function can name `system`.
    good: Names choose from a fixed array, and nothing is evaluated.
    cwe: 94
    asvs: 1.3.2
    evidence:
      cwes: [95, 470, 1336]
      regex:
        - '(?<![\w>])eval\s*\(|create_function\(|call_user_func(_array)?\(\s*\$|new \$\w+|createTemplate\(|Blade::render\('
    example:
      index.php: <?php eval($code);

  - id: php.deserialisation
    title: Outside data is never unserialised
    look_for: >-
      Find who can write the text behind each `unserialize`: cookies, form fields and caches.
    why: Destructors in installed packages can be chained into running commands.
    good: Outside data is JSON. Elsewhere `allowed_classes` is false.
    cwe: 502
    asvs: 1.5.2
    evidence:
      regex:
        - 'unserialize\s*\(|phar://'
    example:
      index.php: <?php $cart = unserialize($_COOKIE["cart"]);

  - id: php.escaping
    title: Output is escaped for its context
    look_for: Read each echo of a variable, and the raw tags of Blade and Twig.
    why: PHP escapes nothing by itself.
    good: A template engine escapes by default, or each value passes `htmlspecialchars` with quotes.
    cwe: 79
    asvs: 1.2.1
    evidence:
      languages: [php, template]
      regex:
        - '(\becho|\bprint|<\?=).*\$_(GET|POST|REQUEST|COOKIE|SERVER)|\{!!|\|\s*raw\b'
        - '(\becho|<\?=)\s*\$\w+(\[[^]]*\])?\s*(;|\?>)'
      unless: 'htmlspecialchars|htmlentities|esc_(html|attr|url)'
    example:
      index.php: <?php echo "Hello " . $_GET["name"];

  - id: php.files
    title: Paths and URLs from input are confined
    look_for: Trace names into file functions. Most of them also open URLs and `php://` streams.
    why: One parameter can read local files or reach internal services.
    good: >-
      `realpath` must lie under the base, and URLs match an allow-list.
    cwe: 22
    asvs: 5.3.2
    evidence:
      queries: ['cpg.sink("path").where(_.argument.argumentIndexGt(0).whereNot(_.isLiteral))']
      cwes: [73, 918]
      regex:
        - '\b(file_(get|put)_contents|fopen|readfile|unlink|copy|curl_init)\s*\([^)]*\$|CURLOPT_URL|->extractTo\('
    example:
      index.php: <?php readfile($folder . $_GET["name"]);

  - id: php.uploads
    title: An upload can never run as PHP
    look_for: >-
      Check the stored name and folder of each upload. The name and the type in `$_FILES` are the
      client's.
    why: A `.php`, `.phtml` or `.htaccess` file under the web root is code.
    good: The server picks the name and the suffix, and stores the file outside the web root.
    cwe: 434
    asvs: 5.3.1
    evidence:
      regex:
        - 'move_uploaded_file\(|\$_FILES\[|getClientOriginal(Name|Extension)\('
    example:
      index.php: <?php move_uploaded_file($_FILES["f"]["tmp_name"], $target);

  - id: php.comparisons
    title: Secrets are compared strictly
    look_for: >-
      Look for `==`, `in_array` without its strict flag, and `strcmp` on tokens, hashes and
      passwords.
    why: Loosely, `"0e1"` equals `"0e2"`, and a JSON `true` equals almost any string.
    good: >-
      `hash_equals` for secrets, and `===` elsewhere.
    cwe: 697
    asvs: 15.3.5
    evidence:
      regex:
        - '(token|hash|pass|secret|signature|md5)[^=!\s]*\s*[=!]=[^=]|[^=!]==\s*\$\w*(token|hash|pass|secret)|strcmp\('
    example:
      index.php: <?php if ($token == $_GET["token"]) { allow(); }

  - id: php.variables
    title: Input cannot set variables or attributes
    look_for: Look for `extract`, variable variables, and models filled from the whole request.
    why: A caller can overwrite a flag such as `$is_admin`, or a column such as `role`.
    good: Fields are read by name, and models list what is fillable.
    cwe: 621
    asvs: 15.3.3
    evidence:
      cwes: [915]
      regex:
        - '(?<![\w>])extract\s*\(|\$\$\w|\$guarded\s*=\s*\[\s*\]|(create|update|fill)\(\$request->all\(\)|forceFill\(|unguard\('
    example:
      index.php: <?php extract($_POST);

  - id: php.sessions
    title: Sessions are renewed and their cookies protected
    look_for: Check for `session_regenerate_id(true)` at login, strict mode, and the cookie's flags.
    why: By default PHP accepts a session id that the client made up.
    good: >-
      Strict mode is on, the id changes at login, and the cookie is Secure, HttpOnly and SameSite.
    cwe: 384
    asvs: 7.2.4
    evidence:
      cwes: [614, 1004]
      regex:
        - 'session_(start|regenerate_id|set_cookie_params|id)\(|use_strict_mode|setcookie\('
    example:
      index.php: <?php session_start();

  - id: php.redirects
    title: The script stops after a redirect
    look_for: After each `Location` header in an access check, look for `exit`.
    why: The rest of the page still runs, and is sent to a client that ignores the redirect.
    good: One function redirects and exits, and every check uses it.
    cwe: 698
    asvs: 16.5.3
    evidence:
      regex:
        - 'header\s*\(\s*["'']Location'
    example:
      index.php: '<?php if (!$user) { header("Location: /login"); }'

  - id: php.passwords
    title: Passwords and tokens use the built-in strong functions
    look_for: See what `md5`, `sha1`, `rand` and `uniqid` produce.
    why: Fast hashes are guessed, and these generators are predicted.
    good: >-
      `password_hash` with `password_verify`, and `random_bytes` for tokens.
    cwe: 916
    asvs: 11.4.2
    evidence:
      cwes: [327, 328, 330, 338, 326, 329]
      regex:
        - '(?<![\w>])(md5|sha1|crypt|mt_rand|rand|uniqid|str_shuffle)\s*\(|password_hash\(|mcrypt_'
    example:
      index.php: <?php $stored = md5($password);

  - id: php.runtime
    title: The runtime shows no errors and includes no URLs
    look_for: Read the PHP settings in ini files and in code, and look for `phpinfo` pages.
    why: Error output reveals paths and queries, and URL includes run remote code.
    good: Errors go to a log, and `allow_url_include` and debug modes are off.
    cwe: 209
    asvs: 13.4.2
    evidence:
      cwes: [489, 611]
      languages: [php, config]
      regex:
        - 'display_errors|allow_url_include|phpinfo\s*\(|APP_DEBUG|WP_DEBUG|LIBXML_NOENT'
    example:
      php.ini: display_errors = On

  - id: php.tls
    title: Clients verify certificates
    look_for: Look for cURL, stream and Guzzle options that switch verification off.
    why: Anyone on the path can then read and change the traffic.
    good: Verification stays on, with a CA file for a private authority.
    cwe: 295
    asvs: 12.3.2
    evidence:
      regex:
        - 'CURLOPT_SSL_VERIFY|verify(_peer(_name)?)?["'']\s*=>\s*false|allow_self_signed|withoutVerifying\('
    example:
      index.php: <?php curl_setopt($curl, CURLOPT_SSL_VERIFYPEER, false);
