domain: python
languages: [python, notebook]
checklist:
  - id: python.sql
    title: SQL is built with parameters
    look_for: >-
      Follow each statement back to where its text is made. Look for f-strings, `%`, `+` and
      `format`, and for ORM escapes such as `raw`, `extra` and `text`.
    why: One value joined into a statement lets a caller read or change the whole database.
    good: Values travel as bound parameters. Table names and sort orders come from a fixed table.
    cwe: 89
    asvs: 1.2.4
    evidence:
      regex:
        - '\bf["''].*\b(select\b.*\bfrom|insert into|update\b.*\bset|delete from|where|order by)\b.*\{'
        - '\b(select\b.*\bfrom|insert into|delete from|values ?\(|where \w+ ?=).*["'']\s*(%|\+|\.format\()'
        - '\.(raw|extra)\(|\bRawSQL\(|\btext\(f?["'']|literal_column\('
        - '\.execute(many|script)?\('
    example:
      app.py: cursor.execute(f"SELECT * FROM users WHERE name = '{name}'")

  - id: python.commands
    title: Commands run without a shell
    look_for: >-
      Check each new process for `shell=True`, and for an argument that a caller could start with a
      dash.
    why: >-
      A shell reads `;` and `$()` in a value as code, and many programs run code through an option.
    good: Arguments are a list, the program is fixed, and `--` comes before any outside value.
    cwe: 78
    asvs: 1.2.5
    evidence:
      queries: ['cpg.sink("command|argument").where(_.argument.argumentIndexGt(0).whereNot(_.isLiteral))']
      cwes: [77, 88]
      regex:
        - 'shell\s*=\s*True|os\.(system|popen)\(|create_subprocess_shell|getoutput\('
        - 'subprocess\.(run|call|check_\w+|Popen)\(|os\.(exec|spawn)[lv]|\.exec_command\('
    example:
      app.py: subprocess.run("convert " + name, shell=True)

  - id: python.code
    title: No outside text is run as code
    look_for: >-
      Trace what reaches `eval`, `exec`, a dynamic import, or `getattr` with a computed name.
    why: No filter or emptied `__builtins__` makes evaluation safe in Python.
    good: >-
      Literals go through `json.loads` or `ast.literal_eval`, and names choose from a dictionary.
    cwe: 94
    asvs: 1.3.2
    evidence:
      cwes: [95, 470]
      regex:
        - '(?<![\w.])(eval|exec)\(|__import__\(|import_module\(|import_string\('
        - 'getattr\([^,]+,\s*(request|params|data)\b'
    example:
      app.py: result = eval(expression)

  - id: python.deserialisation
    title: Only trusted bytes are unpickled
    look_for: >-
      Find who can write the bytes behind each pickle, unsafe YAML load or model file: cookies,
      queues, caches and uploads.
    why: These formats run code as they load, before any check of the result.
    good: Outside data is JSON or safe YAML. What must be pickled is signed, and verified first.
    cwe: 502
    asvs: 1.5.2
    evidence:
      regex:
        - '(pickle|dill|marshal|joblib|torch)\.loads?\(|jsonpickle\.decode|shelve\.open|read_pickle\(|allow_pickle|PickleSerializer'
        - 'yaml\.(unsafe_|full_)?load(_all)?\('
    example:
      app.py: cart = pickle.loads(cookie)

  - id: python.escaping
    title: Templates escape their output
    look_for: >-
      Check that autoescaping is on in each template environment. Read every use of `safe`, `Markup`
      and `mark_safe`, and HTML built in Python.
    why: Jinja on its own escapes nothing, so any stored or reflected value can become script.
    good: Autoescaping is on, and only constant or sanitised HTML is marked safe.
    cwe: 79
    asvs: 1.2.1
    evidence:
      languages: [python, html, template]
      regex:
        - 'autoescape\s*(=\s*False|false|off)'
        - '\|\s*safe\b|mark_safe\(|\bMarkup\(|SafeString\('
        - '\bEnvironment\(|jinja2\.setup\(|(HTML|Http)Response\(f["'']'
    example:
      app.py: env = Environment(loader=loader, autoescape=False)
      page.html: <p>{{ comment | safe }}</p>

  - id: python.templates
    title: Template source is never built from input
    look_for: >-
      Look at templates compiled from strings, and at `format` called on a string that a user wrote.
    why: A template expression can walk from any object to the operating system.
    good: >-
      Input is passed as a variable. Templates that users write run in a sandbox with plain data.
    cwe: 1336
    asvs: 1.3.7
    evidence:
      regex:
        - 'render_template_string\(|\.from_string\(|(?<![\w.@])Template\(|\.format_map\('
    example:
      app.py: return render_template_string("Hello " + name)

  - id: python.paths
    title: File paths stay inside their folder
    look_for: >-
      Trace the name in each file that is opened, sent or removed. `os.path.join` and `/` drop the
      base when the second part is absolute.
    why: A name with `..` or a leading slash reaches any file that the process can.
    good: >-
      Names are generated or looked up. Otherwise the resolved path is checked with
      `is_relative_to`.
    cwe: 22
    asvs: 5.3.2
    evidence:
      queries: ['cpg.sink("path").where(_.argument.argumentIndexGt(0).whereNot(_.isLiteral))']
      cwes: [23, 73]
      regex:
        - 'send_file\(|FileResponse\(|send_from_directory\('
        - '(?<![\w.])open\((?!["''])|shutil\.(copy\w*|move|rmtree)\(|os\.(remove|unlink|rename)\('
    example:
      app.py: return send_file(os.path.join(base, name))

  - id: python.archives
    title: Archives are unpacked with limits
    look_for: >-
      Check each extraction for a filter on entry names and links, and for a cap on the unpacked
      size.
    why: A tar entry can write outside the target, and a small archive can fill the disk.
    good: Tar files use `filter="data"`. Entries are counted and measured before they are written.
    cwe: 409
    asvs: 5.3.3
    evidence:
      regex:
        - '\.extractall\(|unpack_archive\(|tarfile\.open\(|ZipFile\('
    example:
      app.py: tarfile.open(upload).extractall(target)

  - id: python.requests
    title: Outgoing requests go only where intended
    look_for: >-
      Find who chooses the host of each request. Check redirects, other URL schemes and the timeout.
    why: The server can reach internal services and cloud metadata that the caller cannot.
    good: >-
      Hosts come from an allow-list, redirects are off or checked again, and each call has a
      timeout.
    cwe: 918
    asvs: 1.3.6
    evidence:
      regex:
        - '(requests|httpx)\.(get|post|put|patch|delete|head|request)\(|urlopen\(|urlretrieve\(|ClientSession\(|httpx\.(Async)?Client\('
    example:
      app.py: page = requests.get(url)

  - id: python.xml
    title: XML parsers refuse entities
    look_for: >-
      Check the options of each parser that reads outside XML, including SVG, SAML and office files.
    why: Entities can read local files, call other hosts or expand until memory runs out.
    good: The code uses defusedxml, or lxml with `resolve_entities=False` and no DTD loading.
    cwe: 611
    asvs: 1.5.1
    evidence:
      cwes: [776]
      regex:
        - 'resolve_entities|feature_external_ges|load_dtd|XMLParser\(|make_parser\(|etree\.(parse|fromstring|XML)\(|dom\.parse'
    example:
      app.py: parser = etree.XMLParser(resolve_entities=True)

  - id: python.passwords
    title: Passwords are stored with a slow, salted hash
    look_for: Read the code that stores and compares passwords, and the list of hashers.
    why: MD5 and the SHA family let a stolen table be guessed at billions of tries a second.
    good: Argon2id, scrypt or bcrypt through a library, with its own verify function.
    cwe: 916
    asvs: 11.4.2
    evidence:
      cwes: [256, 759, 760]
      regex:
        - '(md5|sha1|sha224|sha256|sha512)\(.*(passw|pwd)|(passw|pwd).*(md5|sha1|sha256|sha512)\('
        - 'PASSWORD_HASHERS|(generate|check)_password_hash\(|make_password\(|pbkdf2_hmac\(|hashpw\(|CryptContext\(|PasswordHasher\('
        - 'def \w*(check|verify|set|hash)_?passw'
    example:
      app.py: stored = hashlib.md5(password.encode()).hexdigest()

  - id: python.random
    title: Secrets come from a secure generator
    look_for: >-
      See what each use of `random` or `uuid1` produces: tokens, reset codes and file names matter.
    why: The default generator can be predicted from a few hundred of its outputs.
    good: Anything that must not be guessed comes from `secrets`, with at least 128 bits.
    cwe: 338
    asvs: 11.5.1
    evidence:
      cwes: [330, 340]
      regex:
        - 'random\.(random|randint|randrange|choices?|sample|getrandbits|seed)\(|uuid1\('
    example:
      app.py: code = random.randint(100000, 999999)

  - id: python.cryptography
    title: Encryption is authenticated and current
    look_for: >-
      Check each cipher's mode, where its key and nonce come from, and what weak hashes are used
      for.
    why: ECB shows patterns, CBC without a MAC can be altered, and a repeated nonce breaks GCM.
    good: Fernet, AES-GCM or ChaCha20-Poly1305, with a fresh nonce and a managed key.
    cwe: 327
    asvs: 11.3.2
    evidence:
      cwes: [326, 328, 329, 208]
      regex:
        - 'MODE_(ECB|CBC)|modes\.(ECB|CBC)|\b(DES3?|ARC4|Blowfish)\.new|TripleDES'
        - 'AES\.new\(|\bCipher\(|Fernet\(|\b(md5|sha1)\('
    example:
      app.py: cipher = AES.new(key, AES.MODE_ECB)

  - id: python.tls
    title: Clients verify certificates and host keys
    look_for: Look for verification that is switched off, even behind a setting.
    why: Anyone on the path can then read and change the traffic, credentials included.
    good: Verification stays on. A private authority is trusted through its own CA file.
    cwe: 295
    asvs: 12.3.2
    evidence:
      cwes: [319, 322]
      regex:
        - 'verify\s*=\s*False|CERT_NONE|check_hostname\s*=\s*False|_create_unverified_context|AutoAddPolicy|\bssl\s*=\s*False'
    example:
      app.py: session.get(url, verify=False)

  - id: python.csrf
    title: CSRF protection is switched on
    look_for: >-
      Confirm that the CSRF middleware is in the list that runs, and not commented out. Read each
      exemption.
    why: Flask, FastAPI and aiohttp have none by default, and one line disables Django's.
    good: Protection is global. Exempt views take no cookie, or verify a signature.
    cwe: 352
    asvs: 3.5.1
    evidence:
      regex:
        - '^\s*#.*(csrf|xsrf)\w*\s*([,(.''"]|$)'
        - 'csrf_exempt|csrf\.exempt|(CSRF\w*(ENABLED|DEFAULT)|xsrf_cookies)\W+False'
        - 'CsrfViewMiddleware|CSRFProtect\(|csrf_?middleware|\bmiddlewares?\s*='
    example:
      app.py: |
        MIDDLEWARE = [
            # "django.middleware.csrf.CsrfViewMiddleware",
        ]

  - id: python.cookies
    title: Session cookies carry their protective flags
    look_for: >-
      Read the session storage's options and each `set_cookie` for HttpOnly, Secure and SameSite. An
      absent flag is usually off.
    why: Without them, one script or one plain HTTP request gives away the session.
    good: Session cookies are HttpOnly, Secure and SameSite=Lax or stricter.
    cwe: 1004
    asvs: 3.3.4
    evidence:
      cwes: [614, 1275]
      regex:
        - 'httponly\W+False|secure\W+False|samesite\W+None'
        - '(SESSION|CSRF|REMEMBER)_COOKIE_|set_(signed_|secure_)?cookie\(|(Cookie|Redis|Memcached)Storage\(|SessionMiddleware'
    example:
      app.py: response.set_cookie("sid", value, httponly=False)

  - id: python.debug
    title: Debug mode is off in production
    look_for: >-
      Follow the debug setting to its production value, including its default when a variable is
      missing.
    why: Debug pages show settings and source, and Werkzeug's offers a Python console.
    good: Debug defaults to off, and debug toolbars are installed only for development.
    cwe: 489
    asvs: 13.4.2
    evidence:
      cwes: [215]
      regex:
        - '\bdebug["''\]]*\s*=\s*True|DebuggedApplication|debug_?toolbar|^DEBUG\s*='
    example:
      app.py: app.run(debug=True)

  - id: python.signing-key
    title: The signing key comes from outside the code
    look_for: >-
      Find the value of `SECRET_KEY` and its like, and any fallback used when the variable is
      absent.
    why: Whoever has the key can forge sessions and reset links for any user.
    good: >-
      The key is random, differs for each environment, and the application will not start without
      it.
    cwe: 798
    asvs: 13.3.1
    evidence:
      cwes: [259, 321]
      regex:
        - '(secret_key|jwt_secret|cookie_secret|signing_key)\w*["''\]]*\s*[:=]'
    example:
      app.py: SECRET_KEY = os.environ.get("SECRET_KEY", "dev")

  - id: python.views
    title: Views deny access by default
    look_for: >-
      Read the default permission classes and each view that opts out. A guard placed above the
      route decorator never runs.
    why: Django REST framework, Flask and FastAPI all serve a view to anyone unless told otherwise.
    good: A global default requires a login, and the few public views say so.
    cwe: 862
    asvs: 8.2.1
    evidence:
      cwes: [306]
      regex:
        - 'AllowAny|(permission|authentication)_classes\s*=\s*(\[\]|\(\))|login_not_required'
        - 'DEFAULT_PERMISSION_CLASSES|before_request|LoginRequiredMiddleware|def (\w+_required|authori[sz]e\w*|require_\w+)\('
    example:
      app.py: permission_classes = [AllowAny]

  - id: python.fields
    title: Forms and serialisers name their fields
    look_for: Look for `__all__`, `exclude`, and request data unpacked into a model.
    why: A caller can set any column that is bound, such as a role, an owner or a price.
    good: Each form lists its writable fields, and the server sets the sensitive ones.
    cwe: 915
    asvs: 15.3.3
    evidence:
      regex:
        - 'fields\s*=\s*["'']__all__|\*\*request\.|\*\*(data|payload|body|form)\b|setattr\(\w+,\s*(key|k|field|name)\b|populate_obj\('
    example:
      app.py: user = User(**request.json)

  - id: python.assertions
    title: No security check is an assertion
    look_for: >-
      Read assertions about users, tokens and input, and handlers that swallow every exception.
    why: >-
      `python -O` removes assertions, and a swallowed error lets the request go on unchecked.
    good: Checks raise explicitly, and an error in a check denies the request.
    cwe: 617
    asvs: 16.5.3
    evidence:
      regex:
        - '^\s*assert\b.*(user|admin|auth|token|permi|role|passw|signature|request)'
        - 'except(\s+(Base)?Exception)?\s*:\s*(pass|return True)?$'
    example:
      app.py: assert user.is_admin

  - id: python.temporary-files
    title: Temporary files are private
    look_for: Look for fixed names under `/tmp`, `mktemp`, and modes that let everyone write.
    why: Another local user can create the name first, or read what is written.
    good: Files come from `NamedTemporaryFile` or `mkstemp`, and keep their private mode.
    cwe: 377
    asvs: 15.4.2
    evidence:
      cwes: [732, 379]
      regex:
        - 'mktemp\(|["'']/(var/)?tmp/|chmod\(.*0o?[67][67][67]|umask\(0\)'
    example:
      app.py: path = tempfile.mktemp()
