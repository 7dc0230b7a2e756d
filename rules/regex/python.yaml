languages: python
rules:
  - id: python-debug-setting
    weakness: debug
    keywords: debug
    regex: '^DEBUG\s*=\s*True\b|\.config\[["'']DEBUG["'']\]\s*=\s*True'
    paths: &deployed ["*", "!*dev*.py", "!*local*.py", "!*test*.py", "!*example*.py"]
    match: DEBUG = True
    clean: DEBUG = env.bool("DEBUG", False)
  - id: python-any-host
    title: Any Host header accepted
    cwe: 16
    severity: low
    reason: Links that the site builds, such as for a password reset, can be pointed at an attacker's host.
    fix: List the site's own host names.
    keywords: allowed_hosts
    regex: '^ALLOWED_HOSTS\s*=\s*[\[(][^\n]*["'']\*["'']'
    paths: *deployed
    match: ALLOWED_HOSTS = ["*"]
    clean: ALLOWED_HOSTS = ["shop.test"]
  - id: python-cookie-setting-not-secure
    weakness: cookie-secure
    keywords: cookie_secure
    regex: '\b(?:SESSION|CSRF|REMEMBER|JWT)_COOKIE_SECURE["'']?\]?\s*[=:]\s*False'
    paths: *deployed
    match: SESSION_COOKIE_SECURE = False
    clean: SESSION_COOKIE_SECURE = True
  - id: python-cookie-setting-not-httponly
    weakness: cookie-httponly
    keywords: cookie_httponly
    regex: '\b(?:SESSION|REMEMBER)_COOKIE_HTTPONLY["'']?\]?\s*[=:]\s*False'
    match: app.config["SESSION_COOKIE_HTTPONLY"] = False
    clean: SESSION_COOKIE_HTTPONLY = True
  - id: python-csrf-setting-off
    weakness: csrf
    keywords: [csrf_enabled, csrf_protect, xsrf_cookies, csrf_check_default]
    regex: '\b(?:WTF_CSRF_(?:ENABLED|CHECK_DEFAULT)|JWT_COOKIE_CSRF_PROTECT|xsrf_cookies)["'']?\]?\s*[=:]\s*False'
    unless_nearby: 'class Test|TESTING'
    match: WTF_CSRF_ENABLED = False
    clean: WTF_CSRF_ENABLED = True
  - id: python-csrf-middleware-commented
    weakness: csrf
    comments: true
    keywords: [csrfviewmiddleware, csrf_middleware, csrfprotect(]
    regex: '^\s*#\s*(?:["''][\w.]*CsrfViewMiddleware["''],?|[\w.]*csrf_middleware,?|(?:\w+ = )?CSRFProtect\(\w*\))\s*$'
    match: '    # "django.middleware.csrf.CsrfViewMiddleware",'
    clean: '    "django.middleware.csrf.CsrfViewMiddleware",'
  - id: python-cors-setting
    weakness: cors
    keywords: [cors_origin_allow_all, cors_allow_all_origins]
    regex: '^\s*CORS_(?:ORIGIN_ALLOW_ALL|ALLOW_ALL_ORIGINS)\s*=\s*True'
    paths: *deployed
    match: CORS_ALLOW_ALL_ORIGINS = True
    clean: CORS_ALLOW_ALL_ORIGINS = False
  - id: python-weak-password-hasher
    weakness: password-hash
    keywords: passwordhasher
    multiline: true
    regex: 'PASSWORD_HASHERS\s*=\s*[\[(]\s*["''][\w.]*(?:MD5|\.(?:Unsalted)?SHA1|Crypt(?<!BCrypt))PasswordHasher'
    paths: *deployed
    match: PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    clean: PASSWORD_HASHERS = ["django.contrib.auth.hashers.Argon2PasswordHasher"]
  - id: python-no-password-validators
    title: No password policy
    cwe: 521
    severity: low
    reason: Users can choose passwords that fall to the first few guesses.
    fix: Require a minimum length, and refuse common passwords.
    keywords: auth_password_validators
    regex: '^AUTH_PASSWORD_VALIDATORS\s*=\s*\[\s*\]'
    paths: *deployed
    match: AUTH_PASSWORD_VALIDATORS = []
    clean: AUTH_PASSWORD_VALIDATORS = [LENGTH]
  - id: python-pickle-serializer
    weakness: deserialisation
    confidence: medium
    keywords: [pickleserializer, '"pickle"', "'pickle'"]
    regex: '(?i)SESSION_SERIALIZER\s*=.*PickleSerializer|(?:accept_content|task_serializer)["'']?\s*[=:].*["'']pickle["'']'
    match: CELERY_ACCEPT_CONTENT = ["json", "pickle"]
    clean: CELERY_ACCEPT_CONTENT = ["json"]
  - id: python-api-open-by-default
    weakness: no-authentication
    title: API open by default
    severity: medium
    keywords: default_permission_classes
    multiline: true
    regex: 'DEFAULT_PERMISSION_CLASSES["'']\s*:\s*[\[(]\s*["''][\w.]*AllowAny'
    match: '"DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.AllowAny"]'
    clean: '"DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"]'
  - id: python-security-header-off
    weakness: protection-off
    keywords: [x_frame_options, nosniff]
    regex: '^X_FRAME_OPTIONS\s*=\s*["'']ALLOWALL|^SECURE_CONTENT_TYPE_NOSNIFF\s*=\s*False'
    match: X_FRAME_OPTIONS = "ALLOWALL"
    clean: X_FRAME_OPTIONS = "DENY"
  - id: python-websocket-any-origin
    weakness: origin
    keywords: [check_origin, cors_allowed_origins]
    multiline: true
    regex: 'def check_origin\([^)]*\)[^:\n]*:\s*return True|cors_allowed_origins\s*=\s*["'']\*'
    match: "def check_origin(self, origin):\n    return True"
    clean: "def check_origin(self, origin):\n    return origin in ALLOWED"
  - id: python-sensitive-column
    title: Sensitive value stored in plain text
    cwe: 312
    severity: medium
    confidence: low
    reason: Anyone who reads the database or a backup gets card or identity numbers.
    fix: Store a provider's token instead, or encrypt the field.
    once: true
    keywords: [credit_card, card_number, cvv, "ssn ", social_security]
    regex: '^\s+(?:credit_card\w*|card_number|cvv|ssn|social_security\w*)\s*=\s*(?:models\.(?:Char|Text)Field|(?:db\.)?Column)\('
    unless: (?i)encrypt|last_?(?:4|four)
    match: "    card_number = models.CharField(max_length=16)"
    clean: "    card_number = EncryptedCharField(max_length=16)"
