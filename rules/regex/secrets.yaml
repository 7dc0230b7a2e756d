# Every rule here also drives masking, in files of any language. The first rule to find a value
# reports it, so providers' formats come before the general rules.
rules:
  - id: secret-private-key
    weakness: signing-key
    title: Private key
    confidence: high
    secret: true
    multiline: true
    keywords: [private key--, private key block]
    regex: '-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:[\s"''+,.#*/]|\\[rn]|(?:Proc-Type|DEK-Info|Version|Comment):[^\n\\]*){0,200}+(?P<secret>[A-Za-z0-9+/]{20}(?:[A-Za-z0-9+/=\s\\"'',.#*]{0,20000}+(?=-----END)|(?:[A-Za-z0-9+/=]++|\s+(?=[A-Za-z0-9+/]{40}))*))'
    match: "-----BEGIN RSA PRIVATE KEY-----\n‹fill 64›\n‹fill 30›\n-----END RSA PRIVATE KEY-----"
    clean: 'pem.startswith("-----BEGIN PRIVATE KEY-----")'
  - id: secret-aws-access-key
    weakness: credential
    title: AWS access key
    confidence: high
    secret: true
    keywords: [akia, asia]
    regex: '\b(?:AKIA|ASIA)(?P<secret>[A-Z0-9]{16})\b'
    match: "AKIA‹fill 16›"
    clean: "AKIAIOSFODNN7EXAMPLE"
  - id: secret-github-token
    weakness: credential
    title: GitHub token
    confidence: high
    secret: true
    keywords: [ghp_, gho_, ghu_, ghs_, ghr_, github_pat_]
    regex: '\b(?:gh[pousr]_|github_pat_)(?P<secret>\w{36,255})'
    match: "ghp_‹fill 36›"
    clean: "ghp_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx"
  - id: secret-gitlab-token
    weakness: credential
    title: GitLab token
    confidence: high
    secret: true
    keywords: [glpat-, glrt-, gldt-, glptt-]
    regex: '\bgl(?:pat|rt|dt|ptt)-(?P<secret>[\w.-]{20,})'
    match: "glpat-‹fill 20›"
    clean: "glpat-your-token-goes-right-here"
  - id: secret-slack-token
    weakness: credential
    title: Slack token
    confidence: high
    secret: true
    keywords: [xoxb-, xoxp-, xoxa-, xoxs-, xapp-]
    regex: '\b(?:xox[bpas]|xapp)-(?P<secret>\d[\w-]{20,})'
    match: "xoxb-1‹fill 40›"
    clean: "xoxb-your-token"
  - id: secret-slack-webhook
    weakness: credential
    title: Slack webhook
    confidence: high
    secret: true
    keywords: [hooks.slack.com]
    regex: 'hooks\.slack\.com/(?:services|workflows)/T\w+/\w+/(?P<secret>[\w/]{20,})'
    match: "https://hooks.slack.com/services/T0/B0/‹fill 24›"
    clean: "https://hooks.slack.com/services/T0/B0/XXXXXXXXXXXXXXXXXXXXXXXX"
  - id: secret-discord-webhook
    weakness: credential
    title: Discord webhook
    confidence: high
    secret: true
    keywords: [/api/webhooks/]
    regex: 'discord(?:app)?\.com/api/webhooks/\d+/(?P<secret>[\w-]{50,})'
    match: "https://discord.com/api/webhooks/1/‹fill 68›"
    clean: "https://discord.com/api/webhooks/1/token"
  - id: secret-stripe-key
    weakness: credential
    title: Stripe live key
    confidence: high
    secret: true
    keywords: [k_live_, whsec_]
    regex: '\b(?:[sr]k_live|whsec)_(?P<secret>[A-Za-z0-9]{24,})'
    match: "sk_live_‹fill 24›"
    clean: "pk_live_‹fill 24›"
  - id: secret-google-api-key
    weakness: credential
    title: Google API key
    confidence: high
    secret: true
    keywords: [aiza]
    regex: '\bAIza(?P<secret>[\w-]{35})(?![\w-])'
    match: "AIza‹fill 35›"
    clean: "AIza‹fill 12›"
  - id: secret-google-oauth-secret
    weakness: credential
    title: Google OAuth client secret
    confidence: high
    secret: true
    keywords: [gocspx-]
    regex: '\bGOCSPX-(?P<secret>[\w-]{28})'
    match: "GOCSPX-‹fill 28›"
    clean: "GOCSPX-secret"
  - id: secret-anthropic-key
    weakness: credential
    title: Anthropic API key
    confidence: high
    secret: true
    keywords: [sk-ant-]
    regex: '\bsk-ant-(?P<secret>[\w-]{40,})'
    match: "sk-ant-api03-‹fill 90›"
    clean: "sk-ant-..."
  - id: secret-openai-key
    weakness: credential
    title: OpenAI API key
    confidence: high
    secret: true
    keywords: [sk-proj-, sk-svcacct-, sk-admin-, t3blbkfj]
    regex: '\bsk-(?P<secret>(?:proj|svcacct|admin)-[\w-]{40,}|\w{20}T3BlbkFJ\w{20})'
    match: "sk-proj-‹fill 60›"
    clean: "sk-proj-..."
  - id: secret-huggingface-token
    weakness: credential
    title: Hugging Face token
    confidence: high
    secret: true
    keywords: [hf_]
    regex: '\bhf_(?P<secret>[A-Za-z0-9]{34})\b'
    match: "hf_‹fill 34›"
    clean: "hf_hub_download"
  - id: secret-npm-token
    weakness: credential
    title: npm token
    confidence: high
    secret: true
    keywords: [npm_]
    regex: '\bnpm_(?P<secret>[A-Za-z0-9]{36})\b'
    match: "npm_‹fill 36›"
    clean: "npm_package_version"
  - id: secret-pypi-token
    weakness: credential
    title: PyPI token
    confidence: high
    secret: true
    keywords: [pypi-age]
    regex: '\bpypi-(?P<secret>AgE[\w-]{50,})'
    match: "pypi-AgE‹fill 80›"
    clean: "pypi-AgE..."
  - id: secret-rubygems-key
    weakness: credential
    title: RubyGems key
    confidence: high
    secret: true
    keywords: [rubygems_]
    regex: '\brubygems_(?P<secret>(?i:[0-9a-f]){48})\b'
    match: "rubygems_‹fill 48›"
    clean: "rubygems_version"
  - id: secret-docker-hub-token
    weakness: credential
    title: Docker Hub token
    confidence: high
    secret: true
    keywords: [dckr_pat_]
    regex: '\bdckr_pat_(?P<secret>[\w-]{27,})'
    match: "dckr_pat_‹fill 27›"
    clean: "dckr_pat_token"
  - id: secret-sendgrid-key
    weakness: credential
    title: SendGrid key
    confidence: high
    secret: true
    keywords: [sg.]
    regex: '\bSG\.(?P<secret>[\w-]{22}\.[\w-]{43})'
    match: "SG.‹fill 22›.‹fill 43›"
    clean: "MSG.title"
  - id: secret-mailchimp-key
    weakness: credential
    title: Mailchimp key
    confidence: high
    secret: true
    keywords: [-us1, -us2, -us3, -us4, -us5, -us6, -us7, -us8, -us9]
    regex: '\b(?P<secret>(?i:[0-9a-f]){32})-us\d{1,2}\b'
    match: "‹fill 32›-us12"
    clean: "region-us1"
  - id: secret-shopify-token
    weakness: credential
    title: Shopify token
    confidence: high
    secret: true
    keywords: [shpat_, shpss_, shpca_]
    regex: '\bshp(?:at|ss|ca)_(?P<secret>[A-Fa-f0-9]{32})'
    match: "shpat_‹fill 32›"
    clean: "shpat_token"
  - id: secret-square-token
    weakness: credential
    title: Square token
    confidence: high
    secret: true
    keywords: [sq0atp-, sq0csp-]
    regex: '\bsq0(?:atp|csp)-(?P<secret>[\w-]{22,})'
    match: "sq0atp-‹fill 22›"
    clean: "sq0atp-token"
  - id: secret-digitalocean-token
    weakness: credential
    title: DigitalOcean token
    confidence: high
    secret: true
    keywords: [dop_v1_, doo_v1_]
    regex: '\bdo[po]_v1_(?P<secret>[A-Fa-f0-9]{64})'
    match: "dop_v1_‹fill 64›"
    clean: "dop_v1_token"
  - id: secret-vault-token
    weakness: credential
    title: HashiCorp Vault token
    confidence: high
    secret: true
    keywords: [hvs., hvb.]
    regex: '\bhv[sb]\.(?P<secret>[\w-]{24,})'
    match: "hvs.‹fill 90›"
    clean: "hvs.token"
  - id: secret-terraform-cloud-token
    weakness: credential
    title: Terraform Cloud token
    confidence: high
    secret: true
    keywords: [.atlasv1.]
    regex: '\b\w{14}\.atlasv1\.(?P<secret>[\w=-]{60,})'
    match: "‹fill 14›.atlasv1.‹fill 67›"
    clean: "id.atlasv1.token"
  - id: secret-grafana-token
    weakness: credential
    title: Grafana token
    confidence: high
    secret: true
    keywords: [glsa_, glc_]
    regex: '\bgl(?:sa|c)_(?P<secret>[\w+/=]{40,})'
    match: "glsa_‹fill 41›"
    clean: "glsa_token"
  - id: secret-databricks-token
    weakness: credential
    title: Databricks token
    confidence: high
    secret: true
    keywords: [dapi]
    regex: '\bdapi(?P<secret>[A-Fa-f0-9]{32})\b'
    match: "dapi‹fill 32›"
    clean: "dapi_client"
  - id: secret-atlassian-token
    weakness: credential
    title: Atlassian token
    confidence: high
    secret: true
    keywords: [atatt3]
    regex: '\bATATT3(?P<secret>[\w=-]{100,})'
    match: "ATATT3‹fill 186›"
    clean: "ATATT3..."
  - id: secret-sentry-token
    weakness: credential
    title: Sentry token
    confidence: high
    secret: true
    keywords: [sntrys_, sntryu_]
    regex: '\bsntry[su]_(?P<secret>[\w+/=]{60,})'
    match: "sntryu_‹fill 64›"
    clean: "sntryu_token"
  - id: secret-telegram-bot-token
    weakness: credential
    title: Telegram bot token
    confidence: high
    secret: true
    keywords: [':aa']
    regex: '(?<!\d)\d{8,10}:(?P<secret>AA[\w-]{33})(?![\w-])'
    match: "110201543:AA‹fill 33›"
    clean: "00:AA:11:22"
  - id: secret-azure-storage-key
    weakness: credential
    title: Azure access key
    confidence: high
    secret: true
    keywords: [accountkey=, sharedaccesskey=]
    regex: '(?:Account|SharedAccess)Key=(?P<secret>[A-Za-z0-9+/]{40,}={0,2})'
    match: "AccountKey=‹fill 86›=="
    clean: "AccountKey=${KEY}"
  - id: secret-age-key
    weakness: credential
    title: age secret key
    confidence: high
    secret: true
    keywords: [age-secret-key-1]
    regex: 'AGE-SECRET-KEY-1(?P<secret>[A-Z0-9]{58})'
    match: "AGE-SECRET-KEY-1‹fill 58›"
    clean: "AGE-SECRET-KEY-1..."
  - id: secret-jwt
    weakness: credential
    title: Signed token
    severity: medium
    confidence: low
    secret: true
    keywords: .eyj
    regex: '\beyJ[\w-]{10,}+\.(?P<secret>eyJ[\w-]{10,}+\.[\w-]{20,})'
    paths: &not-fixtures ["*", "!*.md", "!*.rst", "!*.adoc", "!**/*test*/**", "!*test*", "!*[sS]pec*", "!*Test*"]
    match: "eyJ‹fill 20›.eyJ‹fill 30›.‹fill 43›"
    clean: "eyJ‹fill 20›.eyJ‹fill 30›."
  - id: secret-in-url
    weakness: credential
    title: Password in a URL
    secret: true
    keywords: "://"
    regex: '://[\w.%+-]{0,64}:(?P<secret>(?!(?i:pass(?:word|wd)?|pwd?|secret|token|bar)@)[^\s/@"''`<>]{3,128})@(?!(?:[\w-]+\.)*example\b|host)[\w\[${"'']'
    match: ["url = postgres://shop:‹fill 14›@db/shop", 'f"redis://:‹fill 14›@{cache}"']
    clean: ["postgres://user:password@db/shop", "postgres://shop:${PASSWORD}@db/shop", "http://localhost:8080/@me"]
  - id: secret-authorization-header
    weakness: credential
    title: Credential in an Authorization header
    secret: true
    keywords: ["bearer ", "basic "]
    regex: '\b(?:Bearer|Basic) (?P<secret>(?=[\w+/.~-]*\d)[\w+/.~-]{20,}=*)'
    paths: *not-fixtures
    match: "Authorization: Bearer ‹fill 32›"
    clean: "Authorization: Bearer ${TOKEN}"
  - id: secret-connection-string
    weakness: credential
    title: Password in a connection string
    secret: true
    ignore_case: true
    keywords: [password=, pwd=]
    regex: '(?:jdbc:|\b(?:server|data source|host|dbname)=)[^\n"'']{0,200}?[;&? ](?:password|pwd)=(?P<secret>[^\s;&"''`$%{<]{4,})'
    unless: '\w\([^"'']*\bhost=|^\s*host=\S+,'
    match: "Server=db;User Id=sa;Password=‹fill 12›;"
    clean: ['"host=db password=%s"', "connect(host=host, password=password)"]
  - id: secret-signing-key
    weakness: signing-key
    confidence: high
    secret: true
    wraps: true
    keywords: [secret_key, secretkey, secret_cookie, jwt_secret, jwtsecret, session_secret, sessionsecret, cookie_secret, cookiesecret, signing_key, signingkey, encryption_key, encryptionkey, crypto_key, cryptokey]
    cwe: 798
    regex: '(?i:secret_?(?:cookie_?)?key(?:_base)?|(?:jwt|session|cookie)_?secret|(?:signing|encryption|crypto)_?key)["'']?\]?\s*(?::\s*\w+\s*=|=>|:=|[:=])\s*(?:\(\s*)?(?:\[\]byte\(|b)?(["''])(?P<secret>(?!(?:[A-Z]+_)+[A-Z]+\1|(?i:secret[_ -]?key)\1|["'']?\s*[+.,][\s$\w]*[+.\s]|[A-Z][A-Za-z]*(?: \w+)* (?i:key|secret)\1)(?:(?!\1)[^\n\\]){3,200})\1'
    match: ['app.config["SECRET_KEY"] = "‹fill 12›"', "app.secret_key = 'dev'", "SECRET_KEY = (\n    '‹fill 50›'\n)"]
    clean: ['SECRET_KEY = os.environ["SECRET_KEY"]', 'SECRET_KEY = ""']
  - id: secret-key-argument
    weakness: signing-key
    secret: true
    cwe: 798
    wraps: true
    keywords: [jwt., hmac, secretkeyspec, signwith, setsigningkey, signedstring, fernet(, aes.new, createcipher, createdecipher, cookieparser(, newcookiestore, "jwt::"]
    regex: '(?:\b(?:(?i:jwt)(?:\.|::)(?:sign|verify|encode|decode)|create(?:Hmac|Cipheriv|Decipheriv)|signWith|hmac\.New)\((?:[^(){},]|\{[^{}]*\}|\([^()]*\)){1,300}+,|\b(?:hmac\.new|HMAC(?:256|384|512)|SecretKeySpec|hmacShaKeyFor|setSigningKey|SignedString|Fernet|AES\.new|aes\.NewCipher|cookieParser|NewCookieStore)\()\s*(?:\[\]byte\(|b)?(["''])(?P<secret>(?:(?!\1).){3,200})\1'
    match: ["jwt.encode(\n  claims,\n  '‹fill 9›',\n)", 'jwt.sign({id: 1, admin}, "‹fill 10›")', 'new SecretKeySpec("‹fill 16›".getBytes(), "AES")']
    clean: ['jwt.sign(claims, process.env.KEY)', 'new SecretKeySpec(key, "AES")']
  - id: secret-symmetric-key
    weakness: signing-key
    secret: true
    wraps: true
    keywords: ["key = ", "key := "]
    regex: '\b(?i:(?:aes_?|fernet_?|hmac_?|enc_?|master_?)?key) :?=\s*(?:\[\]byte\(|b)?(["''])(?P<secret>(?=[^"'']*\d)(?:[\w+/-]{43}=|[\w+/-]{22}==|(?:\w{16}){1,4}))\1'
    requires: '(?i)fernet|\baes\b|cipher|hmac'
    match: "key = '‹fill 43›='\nFernet(key)"
    clean: "key = 'session_cache_id'\nFernet(load(key))"
  - id: secret-seeded-password
    weakness: credential
    title: Password seeded by SQL
    severity: medium
    secret: true
    once: true
    languages: sql
    ignore_case: true
    keywords: ["md5('", "sha1('", "crypt('", identified by, "password '"]
    regex: '\b(?:(?:md5|sha1|crypt)\(|identified by |(?<!\W\w+_)password )\s*''(?P<secret>[^''\s]{3,100})'''
    match: ["INSERT INTO users VALUES ('a', md5('‹fill 8›'));", "CREATE USER shop IDENTIFIED BY '‹fill 8›';"]
    clean: "SELECT md5(body) FROM files;"
  - id: secret-environment-fallback
    weakness: credential
    title: Credential as a default value
    severity: medium
    secret: true
    keywords: ['password"', "password'", passwd, 'secret"', "secret'", '_key"', "_key'", 'token"', "token'", env.]
    regex: '(?:PASSWORD|PASSWD|SECRET|SECRET_KEY|API_KEY|TOKEN)(?<=(?:(?i:env)\w*(?:\.get|\.fetch)?\(\s*["'']|env\.)\w+)(?:["'']\s*,\s*(?:default=)?|(?:["'']\))?\s*(?:\|\||\?\?|\?:|or)\s*)(["''])(?P<secret>[^"''\s]{3,200})\1'
    match: ['os.getenv("JWT_SECRET", "‹fill 8›")', "process.env.SESSION_SECRET || 'keyboard'"]
    clean: 'os.getenv("JWT_SECRET", "")'
  - id: secret-assignment
    weakness: credential
    secret: true
    wraps: true
    keywords: &names [passw, secret, token, api_key, apikey, api-key, access_key, accesskey, private_key, privatekey, _pwd, _pass]
    regex: |-
      (?x)
      (?i:passw(?:or)?d|_pwd|_pass|secret|token|(?:api|access|private)[_-]?key)
      \d?["']?\]?\s*(?::\s*(?:str|string|String)\s*=|=>|:=|[:=])\s*(?:\(\s*)?(?:\[\]byte\(|b)?(["'`])
      (?P<secret>
        # A token or a key has digits in it. A password may be any word that is not a label.
        (?: (?<=(?i:token|key)\d?["']?\]?[^"'`]+["'`]) (?=(?:[^"'`\s\d]*+\d){2})(?=[^"'`\s]*[A-Za-z])(?=[^"'`\s]{10})
          | (?<!(?i:token|key)\d?["']?\]?[^"'`]+["'`])
            (?: (?=\S{0,20}(?i:super|top|very|change)[_-]?(?i:secret|me))
              | (?![A-Za-z_.:\[\]-]*(?i:pass|pwd|secret)[A-Za-z_.:\[\]-]*\1)(?!\p{Lu}\p{L}+[:!.]?\1)
                (?![A-Za-z]+(?:[_.:|-][A-Za-z]+)+\1) )
            # A digest stands for a password, but is none.
            (?!(?<=(?i:passw|hash)\w*\W+)(?:[0-9a-f]{32}|[0-9a-f]{40}|[0-9a-f]{64})\1)
            (?!(?:string|true|false|required|hidden|text)\1)
        )
        (?![/\#.:^"'`+]|https?:|\w+\()(?:(?!\1)[!-~]){4,200}+
      )\1(?!\s*[+.%]\s*[\w$(]|\w)
    unless: '(?i)\?\s*["''][\w-]*(?:password|token|secret)["'']\s*:|^\s*(?:>>>|\.\.\.|case )|\sv-|\s:\w+=|(?:page|next|continuation|csrf|cancel)_?token'
    paths: ["*", "!**/i18n/**", "!**/locale*/**", "!**/Locale/**", "!**/lang/**", "!**/translations/**", "!*.po", "!*.example", "!*.sample"]
    match: ["const apiKey =\n  '‹fill 30›'", 'db_password = "‹fill 12›"', "{api_key: '‹fill 24›'}", '"password": "letmein"']
    clean: ['q = "WHERE password=''"+password+"''"', 'password = "${DB_PASSWORD}"', 'PASSWORD = "password"', '"password": "Passwort"', 'token = "identifier"', 'api_key = "your-api-key-123"', '"q?password=" + p + "&a"']
  - id: secret-argument
    weakness: credential
    title: Credential passed as a constant
    secret: true
    keywords: ["password(", 'password",', "password',", 'secret",', "secret',", "secret(", "apikey(", getconnection(, mysqli, mysql_connect, new pdo, "auth=(", basicauth(, passwordcredentials(, passwordauthentication(]
    regex: |-
      (?x)
      (?: \b(?:set|with)\w{0,12}(?:Password|Secret|ApiKey)\(
        | \bdefine\(\s*["']\w*(?:PASSWORD|SECRET)["']\s*,
        | \b(?:getConnection|mysqli?_connect|new[ ](?:mysqli|PDO))\((?:[^,()\n]+,){2}
        | (?:\bauth=|BasicAuth|PasswordCredentials|PasswordAuthentication)\([^,()\n]+,
      )\s*(["'])(?P<secret>(?:(?!\1)\S){3,200})\1
    match: ['source.setPassword("‹fill 10›");', 'DriverManager.getConnection(url, "shop", "‹fill 10›")']
    clean: ['source.setPassword(password);', 'DriverManager.getConnection(url, "shop", "")']
  - id: secret-comparison
    weakness: credential
    title: Password compared with a constant
    secret: true
    keywords: ['== "', "== '", '=="', "=='", '!= "', "!= '", '.equals("']
    regex: '(?i:passw(?:or)?d|_pwd|secret|api_?key)(?:["''][\])]|\(\))?(?<!typeof [\w.]+)\s*(?:[=!]==?\s*|\.equals\()(["''])(?P<secret>(?!string|undefined|true|false)[^"''\s]{3,100})\1'
    match: 'if password == "‹fill 9›":'
    clean: ['typeof password === "object"', 'if password == "":']
  - id: secret-in-configuration
    weakness: credential
    title: Credential in a configuration file
    severity: medium
    secret: true
    languages: [config, shell, makefile]
    keywords: *names
    regex: |-
      (?x)
      (?i:passw(?:or)?d|_pwd|_pass|secret|token|(?:api|access|private|secret)[_.-]?key(?:_base)?)
      (?<=^[\s\#-]*(?:(?:export|ENV|ARG)\s+)?[\w./:-]+)(?::[ ]+|[ ]?=[ ]?|(?<=ENV\s+\w+)[ ]|(?<=^[\w-]+[.][\w.-]+)[ ]*=[ ]*)
      (?P<secret>
        (?: (?<=[A-Z](?:=|:?[ ]+)|^\w+=|^[\w-]+[.][\w.-]+[ ]*[=:][ ]*)(?<!(?i:token|key)\W+)
          | (?=\S*\d)(?=\S*[A-Za-z])(?!(?i:token|key|secret)\w{0,8}\s*$) )
        # Masking runs this on code too, where these are expressions.
        (?!\S*[,;]\s*$|(?:self|this|form|args|settings|config|os|request|req)[.])
        (?!(?i:true|false|yes|null|none|password|secret|required|optional|write|read)\b|[A-Za-z]+[.]\w+[.]|\d+[a-z]{0,2}\s*$)
        (?![/.~]|https?:)[\w+][!\#%&*-;=?-Z^-z~]{3,200}+
      )(?=\s*(?:\s\#.*|\\)?$)
    paths: ["*", "!**/i18n/**", "!**/locale*/**", "!messages*.properties", "!*_??.properties", "!*_??_??.properties", "!*.example", "!*.sample", "!*.dist", "!*.template", "!.github/workflows/**", "!**/.devcontainer/**", "!*.tf"]
    match: ["DB_PASSWORD=‹fill 10›", "      POSTGRES_PASSWORD: shopdb", "spring.datasource.password=letmein"]
    clean: ["DB_PASSWORD=${DB_PASSWORD}", "id-token: write", "password: Passwort", "PASSWORD="]
  - id: secret-in-xml
    weakness: credential
    title: Credential in an XML setting
    severity: medium
    secret: true
    languages: xml
    ignore_case: true
    keywords: [password, secret, apikey]
    regex: '(?:<(?:password|secret|apikey)>|\b(?:name|key)="[\w.-]*(?:password|secret|apikey)"\s+value=")(?P<secret>[^<>"\s]{4,200})["<]'
    match: "<password>‹fill 10›</password>"
    clean: "<password>${env.PASSWORD}</password>"
