languages: php
rules:
  - id: php-tls-verify-off
    weakness: tls-verification
    ignore_case: true
    keywords: [curlopt_ssl_verify, verify_peer, "'verify'", withoutverifying]
    regex: 'CURLOPT_SSL_VERIFY(?:PEER|HOST)\s*(?:,|=>)\s*(?:false|0)\b|["'']verify(?:_peer(?:_name)?)?["'']\s*=>\s*false|withoutVerifying\('
    match: curl_setopt($c, CURLOPT_SSL_VERIFYPEER, false);
    clean: curl_setopt($c, CURLOPT_SSL_VERIFYPEER, true);
  - id: php-short-key
    weakness: short-key
    keywords: private_key_bits
    regex: 'private_key_bits["'']\s*=>\s*(?:512|768|1024)\b'
    match: openssl_pkey_new(['private_key_bits' => 1024]);
    clean: openssl_pkey_new(['private_key_bits' => 4096]);
  - id: php-jwt-unverified
    weakness: jwt-unverified
    keywords: [forunsecuredsigner, "jwt::decode"]
    regex: 'forUnsecuredSigner\(|JWT::decode\(.*(?:["'']none["'']|,\s*false\s*\))'
    match: $config = Configuration::forUnsecuredSigner();
    clean: JWT::decode($token, new Key($key, 'HS256'));
  - id: php-xml-entities
    weakness: xxe
    keywords: [libxml_noent, libxml_disable_entity_loader, substituteentities]
    regex: '\bLIBXML_NOENT\b|libxml_disable_entity_loader\(\s*false|substituteEntities\s*=\s*true'
    match: simplexml_load_string($xml, null, LIBXML_NOENT);
    clean: simplexml_load_string($xml, null, LIBXML_NONET);
  - id: php-errors-displayed
    weakness: error-detail
    keywords: display_errors
    regex: 'ini_set\(\s*["'']display_errors["'']\s*,\s*["'']?(?i:1|on|true)'
    unless_nearby: (?i)debug|\bdev
    match: ini_set('display_errors', 1);
    clean: ini_set('display_errors', 0);
  - id: php-debug-setting
    weakness: debug
    keywords: [wp_debug, app_debug]
    regex: 'define\(\s*["'']WP_DEBUG(?:_DISPLAY)?["'']\s*,\s*true|env\(["'']APP_DEBUG["'']\s*,\s*true'
    match: define('WP_DEBUG', true);
    clean: define('WP_DEBUG', false);
  - id: php-session-id-from-request
    weakness: session-fixation
    keywords: [session_id($_, use_only_cookies, use_trans_sid]
    regex: 'session_id\(\$_(?:GET|POST|REQUEST)|use_only_cookies["'']\s*,\s*["'']?(?:0|false)|use_trans_sid["'']\s*,\s*["'']?(?:1|true)'
    match: session_id($_GET['sid']);
    clean: session_regenerate_id(true);
  - id: php-upload-type-trusted
    title: Upload checked by its declared type
    cwe: 434
    severity: high
    reason: The client chooses the declared type, so a script can be uploaded as an image.
    fix: Allow only listed extensions, give the file a new name, and store it outside the web root.
    keywords: $_files
    regex: '\$_FILES\[[^\]]+\]\[\s*["'']type["'']\s*\]'
    requires: move_uploaded_file
    unless_file: finfo|getimagesize|mime_content_type|PATHINFO_EXTENSION
    match: if ($_FILES['f']['type'] == 'image/png') move_uploaded_file($a, $b);
    clean: if (mime_content_type($a) == $_FILES['f']['type']) move_uploaded_file($a, $b);
  - id: laravel-unguarded-model
    weakness: mass-assignment
    severity: low
    keywords: [$guarded, "::unguard("]
    regex: '\$guarded\s*=\s*(?:\[\s*\]|array\(\s*\))|Model::unguard\(\)'
    match: protected $guarded = [];
    clean: protected $guarded = ['role'];
  - id: laravel-csrf-except-all
    weakness: csrf
    keywords: csrftoken
    multiline: true
    regex: '(?:\$except\s*=|except:)\s*\[[^\]]{0,500}["'']/?\*["'']'
    match: class VerifyCsrfToken { protected $except = ['*']; }
    clean: class VerifyCsrfToken { protected $except = ['hooks/*']; }
  - id: php-cors-any-origin
    weakness: cors
    keywords: allowed_origins
    regex: '["'']allowed_origins["'']\s*=>\s*\[\s*["'']\*["'']'
    requires: 'supports_credentials["'']\s*=>\s*true'
    match: "['allowed_origins' => ['*'], 'supports_credentials' => true];"
    clean: "['allowed_origins' => ['*'], 'supports_credentials' => false];"
  - id: php-twig-autoescape-off
    weakness: autoescape
    keywords: autoescape
    regex: '["'']autoescape["'']\s*=>\s*false'
    match: new Environment($loader, ['autoescape' => false]);
    clean: new Environment($loader, ['autoescape' => 'html']);
  - id: wordpress-open-rest-route
    weakness: no-authentication
    title: REST route that changes state is open to all
    severity: medium
    confidence: low
    keywords: __return_true
    regex: 'permission_callback["'']\s*=>\s*["'']__return_true'
    nearby: POST|PUT|DELETE|CREATABLE|EDITABLE|DELETABLE
    match: "['methods' => 'POST', 'permission_callback' => '__return_true'];"
    clean: "['methods' => 'GET', 'permission_callback' => '__return_true'];"
