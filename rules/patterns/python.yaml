languages: python
rules:
  - id: python-password-fast-hash
    weakness: password-hash
    keywords: [md5(, sha1(, sha256(, sha512(, sha224(, sha384(]
    requires: '(?:md5|sha\d+)\([^)]*(?i:passw|pwd)'
    pattern: $F($X)
    where: {F: '^(?:\w+\.)?(?:md5|sha(?:1|224|256|384|512))$', X: '(?i)passw|pwd'}
    unless_file: (?i)pwnedpasswords
    match: hashlib.sha256(password.encode())
    clean: hashlib.sha256(document)
  - id: python-weak-hash
    weakness: weak-hash
    keywords: [md5, md4, sha1, "sha.new", "md2"]
    pattern: $F($$$)
    where: {F: '^(?:(?:hashlib\.)?(?:md5|sha1)|hashlib\.new|(?:MD[245]|SHA1?)\.new|hashes\.(?:MD5|SHA1))$'}
    unless: '(?i)usedforsecurity\s*=\s*False|passw|pwd|^hashlib\.new\(\s*+(?!(?:name=)?["''](?:md[245]|sha-?1)["''])'
    unless_nearby: (?i)etag|gravatar|cache_?key|checksum
    match: [hashlib.md5(data), "hashlib.new('sha1')"]
    clean: ["hashlib.md5(data, usedforsecurity=False)", "hashlib.new('sha512') # not md5"]
  - id: python-password-hash-cost
    weakness: password-hash
    title: Password hash with too low a cost
    severity: medium
    keywords: [pbkdf2, gensalt]
    pattern: ["hashlib.pbkdf2_hmac($A, $B, $C, $N)", "PBKDF2HMAC($$$, iterations=$N)", "PBKDF2HMAC($$$, iterations=$N, $$$)", bcrypt.gensalt($R), bcrypt.gensalt(rounds=$R)]
    where: {N: '^(?:iterations=)?[\d_]{1,5}$', R: '^(?:rounds=)?\d$'}
    match: ["hashlib.pbkdf2_hmac('sha256', p, s, 1000)", bcrypt.gensalt(4)]
    clean: "hashlib.pbkdf2_hmac('sha256', p, s, 600000)"
  - id: python-static-salt
    weakness: static-salt
    keywords: [pbkdf2, scrypt]
    pattern: $F($$$)
    where: {F: '(?i)(?:pbkdf2_?hmac|scrypt)$'}
    rule: {regex: 'salt\s*=\s*b["'']|^hashlib\.pbkdf2_hmac\([^,]+,[^,]+,\s*b["'']'}
    match: hashlib.scrypt(p, salt=b'shop', n=16384)
    clean: hashlib.scrypt(p, salt=os.urandom(16), n=16384)
  - id: python-password-stored-plain
    weakness: plaintext-password
    confidence: low
    keywords: password
    requires: '(?i)\b(?:insert into|update|select)\b[^\n]*password'
    unless_file: (?i)hash|crypt|argon|scrypt|pbkdf|md5|sha\d
    once: true
    pattern: $C.execute($$$Q)
    where: {Q: '(?is)\binsert into\b.*\bpassword\b|\b(?:set|and) password\s*='}
    match: db.execute("INSERT INTO users (name, password) VALUES (?, ?)", (name, password))
    clean: db.execute("INSERT INTO users (name, password) VALUES (?, ?)", (name, hash_of(password)))
  - id: python-password-queried-plain
    weakness: plaintext-password
    confidence: low
    keywords: password=
    once: true
    requires: '\.(?:filter|filter_by|get|create)\(\s*[^()]*\bpassword='
    unless_nearby: (?i)hash|crypt|argon|pbkdf|make_password|set_password|md5|digest
    pattern: $M.$F($$$A)
    where: {F: '^(?:filter|filter_by|get|create)$', M: 'objects|query', A: '\bpassword=[A-Za-z_]'}
    match: User.objects.filter(name=name, password=password)
    clean: User.objects.filter(name=name)
  - id: python-weak-cipher
    weakness: weak-cipher
    confidence: high
    keywords: [des.new, des3.new, arc2.new, arc4, blowfish, tripledes, algorithms.idea, algorithms.cast5]
    pattern: $F($$$)
    where: {F: '(?:^|\.)(?:(?:DES3?|ARC[24]|Blowfish)\.new|algorithms\.(?:TripleDES|ARC4|Blowfish|IDEA|CAST5))$'}
    match: DES.new(key, DES.MODE_CBC)
    clean: AES.new(key, AES.MODE_GCM)
  - id: python-ecb-mode
    weakness: weak-cipher
    title: ECB cipher mode
    confidence: high
    keywords: [mode_ecb, modes.ecb]
    pattern: [AES.MODE_ECB, modes.ECB()]
    match: AES.new(key, AES.MODE_ECB)
    clean: AES.new(key, AES.MODE_GCM)
  - id: python-static-iv
    weakness: static-iv
    keywords: [aes.new, modes.]
    pattern: ["AES.new($K, $M, $IV)", modes.$M($IV)]
    where: {IV: '^(?:(?i:iv|nonce)\s*=\s*)?(?:b?["'']|bytes\(\d)'}
    match: AES.new(key, AES.MODE_CBC, b"0" * 16)
    clean: AES.new(key, AES.MODE_CBC, os.urandom(16))
  - id: python-short-key
    weakness: short-key
    confidence: high
    keywords: [sa.generate]
    pattern: $F($$$A)
    where: {F: '(?i)[rd]sa\.generate(?:_private_key)?$', A: '\b(?:512|768|1024)\b'}
    match: rsa.generate_private_key(public_exponent=65537, key_size=1024)
    clean: RSA.generate(3072)
  - id: python-weak-random
    weakness: weak-random
    fix: Use the secrets module.
    keywords: [random.r, random.c, random.g, random.s, random.u, random.n, from random import]
    pattern: $F($$$)
    where: {F: '^(?:random\.(?:Random\(\w*\)\.)?(?:random|rand\w+|choices?|getrandbits|sample|uniform|normalvariate|gauss)|randint|choice)$'}
    nearby: '(?i)token(?!iz|s\b)|secret|passw|session|cookie|nonce|salt|\botp|csrf|api_?key|reset|verif|ascii_|hexdigits|digest'
    unless_file: 'random\s*=\s*[\w.]*SystemRandom|import SystemRandom as|from secrets import|import torch'
    match: token = random.getrandbits(64)
    clean: [delay = random.random(), token = random.SystemRandom().getrandbits(64)]
  - id: python-time-based-token
    weakness: weak-random
    title: Token derived from the clock
    cwe: 340
    reason: The value comes from the time and the host's address, which an attacker can estimate.
    fix: Use secrets.token_urlsafe().
    keywords: [uuid1(, random.seed(]
    pattern: [uuid.uuid1(), random.seed($$$)]
    nearby: (?i)token\b|secret|passw|session|api_?key
    match: token = uuid.uuid1()
    clean: row = uuid.uuid1()
  - id: python-timing-compare
    weakness: timing
    fix: Use hmac.compare_digest().
    keywords: hmac
    pattern: [$A == $B, $A != $B]
    rule: {regex: '(?i)signature\b|digest\(\)|\bh?mac\b'}
    unless: 'len\(|["'']\s*$|None'
    match: "hmac.new(key, body).hexdigest() == given"
    clean: hmac.compare_digest(signature, given)
  - id: python-tls-verify-off
    weakness: tls-verification
    confidence: high
    keywords: [verify=false, verify = false, verify_ssl=false, ssl=false, verify_certs=false, validate_cert=false]
    pattern: [$F($$$), $S.verify = False]
    rule: {any: [{kind: assignment}, {has: {field: arguments, has: {kind: keyword_argument, regex: '^(verify(_ssl|_certs)?|validate_cert)\s*=\s*False$'}}}]}
    where: {F: '^(?!.*(?:jwt|decode))'}
    match: requests.get(url, verify=False)
    clean: "jwt.decode(token, verify=False)"
  - id: python-ssl-context-unverified
    weakness: tls-verification
    keywords: [_create_unverified_context, cert_none, check_hostname]
    pattern: [ssl._create_unverified_context, $C.verify_mode = ssl.CERT_NONE, "$F($$$, cert_reqs=ssl.CERT_NONE)", "$F($$$, cert_reqs=ssl.CERT_NONE, $$$)"]
    match: context.verify_mode = ssl.CERT_NONE
    clean: context.verify_mode == ssl.CERT_NONE
  - id: python-old-tls
    weakness: old-tls
    keywords: [protocol_sslv, protocol_tlsv1, tlsversion.]
    pattern: ssl.$P
    where: {P: '^PROTOCOL_(?:SSLv[23]|TLSv1(?:_1)?)$'}
    match: ssl.SSLContext(ssl.PROTOCOL_TLSv1)
    clean: ssl.SSLContext(ssl.PROTOCOL_TLSv1_2)
  - id: python-ssh-host-key
    weakness: host-key
    confidence: high
    keywords: [autoaddpolicy, warningpolicy]
    pattern: $C.set_missing_host_key_policy($P)
    where: {P: AutoAdd|Warning}
    match: ssh.set_missing_host_key_policy(paramiko.AutoAddPolicy())
    clean: ssh.set_missing_host_key_policy(paramiko.RejectPolicy())
  - id: python-cleartext-protocol
    weakness: cleartext
    keywords: [telnetlib, ftplib]
    pattern: [telnetlib.Telnet($$$), ftplib.FTP($$$)]
    match: ftplib.FTP(host)
    clean: ftplib.FTP_TLS(host)
  - id: python-jwt-unverified
    weakness: jwt-unverified
    keywords: jwt
    pattern: [jwt.decode($$$A), jwt.get_unverified_claims($$$)]
    where: {A: 'verify\s*=\s*False|verify_signature["'']?\s*[:=]\s*False|(?i:["'']none["''])'}
    match: 'jwt.decode(token, options={"verify_signature": False})'
    clean: jwt.decode(token, key, algorithms=["HS256"])
  - id: python-jwt-expiry-ignored
    weakness: token-lifetime
    keywords: verify_exp
    pattern: $J.decode($$$A)
    where: {A: 'verify_exp["'']?\s*[:=]\s*False'}
    match: 'jwt.decode(token, key, options={"verify_exp": False})'
    clean: 'jwt.decode(token, key, options={"verify_exp": True})'
  - id: python-cookie-not-secure
    weakness: cookie-secure
    once: true
    keywords: [set_cookie(, set_signed_cookie(]
    pattern: $R.$F($$$A)
    where: {F: '^set_(?:signed_)?cookie$', A: '(?is)secure\s*=\s*False|^(?!.*(?:secure\s*=|\*\*|max_age\s*=\s*0|expires\s*=\s*0)).*(?:sess|token|auth|jwt|user|login|remember|sid\b)'}
    match: ["response.set_cookie('theme', value, secure=False)", "response.set_cookie('session', value)"]
    clean: ["response.set_cookie('session', value, secure=True)", "response.set_cookie('theme', 'dark')"]
  - id: python-cookie-not-httponly
    weakness: cookie-httponly
    keywords: [httponly=false, httponly = false]
    pattern: $F($$$)
    rule: {has: {field: arguments, has: {kind: keyword_argument, regex: '^httponly\s*=\s*False$'}}}
    unless: (?i)[cx]srf
    match: RedisStorage(pool, httponly=False)
    clean: response.set_cookie("session", value, httponly=True)
  - id: python-session-not-renewed
    weakness: session-fixation
    confidence: low
    keywords: get_session(
    requires: aiohttp_session
    unless_file: new_session\(|\.invalidate\(
    nearby: (?i)password
    pattern: session[$K] = $V
    where: {K: (?i)user|uid|account}
    match: "from aiohttp_session import get_session\ns = get_session(r)\nif user.check(password):\n    session['user_id'] = user.id"
    clean: "from aiohttp_session import get_session\nget_session(r)\nsession = await new_session(r)\nif user.check(password):\n    session['user_id'] = user.id"
  - id: python-cors-any-origin
    weakness: cors
    keywords: [cors(, corsmiddleware]
    pattern: [CORS($$$A), "$APP.add_middleware(CORSMiddleware, $$$A)"]
    where: {A: 'origins["'']?\s*[:=]\s*\[?\s*["'']\*["'']|^(?!(?s:.*)(?:origin|resources|\*\*))'}
    match: ['app.add_middleware(CORSMiddleware, allow_origins=["*"])', "CORS(app, supports_credentials=True)"]
    clean: CORS(app, origins=["https://shop.test"])
  - id: python-debug-server
    weakness: debug
    severity: high
    confidence: high
    keywords: [debug=true, debug = true, use_evalex, debuggedapplication]
    pattern: [$F($$$A), $APP.debug = True, DebuggedApplication($$$)]
    where: {F: '(?:^|\.)(?:run|run_simple|run_server|FastAPI|Starlette|Application|DebuggedApplication)$(?<!asyncio\.run)', A: '\b(?:debug|evalex)\s*=\s*True', APP: '(?i)app'}
    match: app.run(host="0.0.0.0", debug=True)
    clean: ["app.run(debug=settings.debug)", "asyncio.run(main(), debug=True)"]
  - id: python-autoescape-off
    weakness: autoescape
    keywords: autoescape
    pattern: $F($$$)
    rule: {has: {field: arguments, has: {kind: keyword_argument, regex: '^autoescape\s*=\s*(False|None)$'}}}
    match: Environment(loader=loader, autoescape=False)
    clean: Environment(loader=loader, autoescape=True)
  - id: python-jinja-default-escaping
    weakness: autoescape
    severity: medium
    confidence: low
    keywords: environment(
    requires: '(?s)jinja2.*(?i:html)'
    pattern: [Environment($$$), jinja2.Environment($$$)]
    unless: 'autoescape|\*\*'
    match: "import jinja2\njinja2.Environment(loader=loader).get_template('a.html')"
    clean: "import jinja2\njinja2.Environment(autoescape=True).get_template('a.html')"
  - id: python-mark-safe-built
    weakness: unescaped
    fix: Use format_html(), or Markup.format(), which escape each value.
    keywords: [mark_safe(, markup(]
    requires: '(?<!help_text=)(?:mark_safe|Markup)\(\s*(?:f["'']|["''][^\n]*["'']\s*(?:%|\+|\.format)|\w+\s*[+%])'
    pattern: [mark_safe($X), Markup($X)]
    rule: {not: {inside: {kind: keyword_argument, regex: ^help_text}}}
    built: X
    backstop: true
    unless: escape\(
    match: mark_safe(f"<b>{name}</b>")
    clean: mark_safe("<br>")
  - id: python-sql-formatted
    weakness: sql
    keywords: [.execute, .raw(, text(f, read_sql, rawsql(]
    requires: '(?i)["''\s](?:select\s[^\n]*\bfrom|insert into|update\s[^\n]*\bset|delete from|where)\s'
    pattern: [$F($Q), "$F($Q, $$$)"]
    where: {F: '(?:\.(?:execute(?:many|script)?|raw|read_sql(?:_query)?)|\btext|\bRawSQL)$', Q: '(?is)\b(?:where|values|set|order by)\b.*(?:\{|%|["'']\s*\+)'}
    built: Q
    backstop: true
    match: cursor.execute(f"SELECT a FROM t WHERE b = '{b}'")
    clean: cursor.execute("SELECT a FROM t WHERE b = %s", (b,))
  - id: python-sql-variable
    weakness: sql
    keywords: [.execute, .raw(]
    requires: '=\s*''(?:\{|%s''[^\n]*"\s*%|"\s*\+)'
    pattern: [$C.$F(text($V)), $C.$F($V), "$C.$F($V, $$$)"]
    where: {F: '^(?:execute(?:many|script)?|raw)$'}
    rule: {inside: {kind: function_definition, stopBy: end, has: {stopBy: end, pattern: $V = $Q, regex: '(?is)\b(where|set)\b.*=\s*''(\{|%s|"\s*\+)'}}}
    backstop: true
    match: "def f(b):\n    q = f\"SELECT a FROM t WHERE b = '{b}'\"\n    db.execute(text(q))"
    clean: "def f(b):\n    q = \"SELECT a FROM t WHERE b = ?\"\n    db.execute(q, (b,))"
  - id: python-shell-built
    weakness: command
    keywords: [os.system(, os.popen(, getoutput(, getstatusoutput(]
    pattern: [os.system($C), "os.popen($C)", subprocess.getoutput($C), subprocess.getstatusoutput($C)]
    built: C
    backstop: true
    unless: quote\(
    match: os.system("ping " + host)
    clean: ['subprocess.run(["ping", host])', 'os.system("clear")']
  - id: python-shell-true
    weakness: command
    title: Dynamic command run through a shell
    keywords: shell=true
    pattern: $F($C, $$$A)
    where: {A: \bshell=True, C: '^(?!\w+=)'}
    dynamic: C
    backstop: true
    unless_nearby: quote\(
    match: subprocess.run(command, shell=True, check=True)
    clean: subprocess.run("ls | wc", shell=True)
  - id: python-eval
    weakness: code
    keywords: [eval(, exec(]
    requires: '(?<![\w.])(?:eval|exec)\('
    pattern: [eval($X), "eval($X, $$$)", exec($X), "exec($X, $$$)"]
    dynamic: X
    backstop: true
    paths: ["*", "!setup.py", "!conf.py"]
    match: eval(expression)
    clean: [eval("1 + 1"), model.eval()]
  - id: python-pickle-load
    weakness: deserialisation
    keywords: [pickle.load, dill.load, marshal.load, jsonpickle.decode]
    pattern: $F($$$)
    where: {F: '^(?:(?:c?[pP]ickle|cloudpickle|dill|marshal)\.loads?|jsonpickle\.decode)$'}
    unless: \.dumps\(
    backstop: true
    match: pickle.loads(blob)
    clean: pickle.loads(pickle.dumps(value))
  - id: python-yaml-load
    weakness: deserialisation
    confidence: medium
    fix: Use yaml.safe_load().
    keywords: [yaml.load, yaml.unsafe_load]
    pattern: yaml.$F($$$A)
    where: {F: '^(?:unsafe_)?load(?:_all)?$', A: '^[^,]*$|\b(?:C|Unsafe|CUnsafe)?Loader\s*,?$'}
    unless_file: '\bYAML\(|SafeLoader as Loader'
    backstop: true
    match: [yaml.load(text), "yaml.load(text, Loader=yaml.Loader)"]
    clean: "yaml.load(text, Loader=yaml.SafeLoader)"
  - id: python-model-load-pickle
    weakness: deserialisation
    severity: medium
    keywords: [allow_pickle=true, weights_only=false]
    pattern: $M.load($P, $$$A)
    where: {A: allow_pickle=True|weights_only=False}
    match: np.load(path, allow_pickle=True)
    clean: torch.load(path, weights_only=True)
  - id: python-remote-model-code
    weakness: unpinned
    severity: medium
    keywords: trust_remote_code=true
    pattern: $F($$$)
    rule: {has: {field: arguments, has: {kind: keyword_argument, regex: ^trust_remote_code=True}}}
    unless: revision\s*=
    match: AutoModel.from_pretrained(name, trust_remote_code=True)
    clean: AutoModel.from_pretrained(name, revision=commit, trust_remote_code=True)
  - id: python-xml-entities
    weakness: xxe
    keywords: [resolve_entities, feature_external_]
    pattern: $F($$$)
    rule: {has: {field: arguments, regex: 'resolve_entities=True|feature_external_\w+,\s*True'}}
    backstop: true
    match: [etree.XMLParser(resolve_entities=True), "parser.setFeature(feature_external_ges, True)"]
    clean: etree.XMLParser(resolve_entities=False)
  - id: python-tar-extract
    weakness: path
    confidence: low
    fix: Pass filter="data".
    keywords: .extractall(
    requires: tarfile
    pattern: $T.extractall($$$)
    where: {T: '^(?!.*(?i:zip|zf))'}
    unless: 'filter\s*=|members\s*='
    match: "tarfile.open(name).extractall(folder)"
    clean: "tarfile.open(name).extractall(folder, filter='data')"
  - id: python-world-writable
    weakness: permissions
    keywords: [chmod(, umask(0]
    pattern: ["os.chmod($P, $MODE)", $P.chmod($MODE), os.umask(0)]
    where: {MODE: '^0o?[0-7]{2,3}[2367]$|S_IWOTH|S_IRWXO'}
    match: os.chmod(path, 0o777)
    clean: os.chmod(path, 0o644)
  - id: python-mktemp
    weakness: temp-file
    confidence: high
    fix: Use tempfile.NamedTemporaryFile() or mkstemp().
    keywords: mktemp(
    pattern: tempfile.mktemp($$$)
    match: tempfile.mktemp()
    clean: tempfile.mkstemp()
  - id: python-fixed-temp-path
    weakness: temp-file
    once: true
    fix: Use tempfile.NamedTemporaryFile() or mkstemp().
    keywords: /tmp/
    pattern: open($P, $MODE)
    where: {P: '^f?["'']/(?:var/)?tmp/', MODE: '[wa]'}
    match: open("/tmp/report", "w")
    clean: open("/tmp/report", "r")
  - id: python-credential-logged
    weakness: logged-secret
    confidence: low
    keywords: [password, api_key, secret]
    requires: '\.(?:debug|info|warn\w*|error|critical|exception)\([^\n]*(?:[{,+%(] ?[\w.]*(?:password|api_key|secret))\s*[},)]'
    pattern: $F($$$A)
    where: {F: '^(?!messages\.).*\.(?:debug|info|warn\w*|error|critical|exception)$', A: '(?:^|[{,+%]|format\()\s*[\w.]*(?:password|api_key|secret)\s*(?:[},)]|$)'}
    match: log.info("login %s %s", name, password)
    clean: log.info("wrong password for %s", name)
  - id: python-model-form-all-fields
    weakness: mass-assignment
    confidence: low
    keywords: ['"__all__"', "'__all__'"]
    requires: model\s*=\s*(?:\w*User|get_user_model)\b
    pattern: fields = $V
    where: {V: __all__}
    rule: {inside: {kind: class_definition, stopBy: end, regex: '^class Meta[^\n]*\n[\s\S]*model\s*=\s*(\w*User|get_user_model)\b'}}
    match: "class Meta:\n    model = User\n    fields = '__all__'"
    clean: "class Meta:\n    model = Tag\n    fields = '__all__'"
  - id: python-assert-authorisation
    title: Access check made with assert
    cwe: 617
    severity: medium
    reason: Python drops assert statements under -O, and the check with them.
    fix: Test with `if`, and raise.
    keywords: [.is_admin, .is_superuser, .is_staff, .is_authenticated, .has_perm]
    requires: 'assert [^\n]*\.(?:is_(?:admin|superuser|staff|authenticated)|has_perm)'
    rule: {kind: assert_statement, regex: '\.(is_(admin|superuser|staff|authenticated)|has_perm)'}
    match: assert user.is_admin
    clean: "if not user.is_admin: raise Forbidden"
  - id: python-sql-traced
    weakness: logged-secret
    title: SQL statements written to the log
    severity: low
    reason: Each statement is logged with its values, which include credentials and personal data.
    fix: Trace statements only in development.
    once: true
    keywords: [set_trace_callback(, echo=true]
    pattern: $F($$$)
    rule: {regex: '^[\w.]*(set_trace_callback\(([^N]|N[^o])|create_(async_)?engine\([\s\S]*echo=True)'}
    match: [connection.set_trace_callback(print), "create_engine(url, echo=True)"]
    clean: connection.set_trace_callback(None)
