domain: node
languages: [javascript]
checklist:
  - id: node.sql
    title: SQL is built with parameters
    look_for: >-
      Look for template literals and `+` in statements, and for the raw escapes of Sequelize, Knex,
      TypeORM and Prisma.
    why: One value joined into a statement lets a caller read or change the whole database.
    good: Placeholders or tagged templates carry the values. Sort columns come from a fixed table.
    cwe: 89
    asvs: 1.2.4
    evidence:
      regex:
        - '\b(select\b.*\bfrom|insert into|delete from|order by|where \w+ ?=).*(\$\{|["'']\s*\+)|RawUnsafe\(|(where|orderBy|having)Raw\('
        - '(sequelize|knex|db|pool|client|connection|manager)\.(query|raw|literal)\('
    example:
      app.js: db.query(`SELECT * FROM users WHERE name = '${name}'`);

  - id: node.nosql
    title: Document queries take values, not operators
    look_for: >-
      Check that a request's value is known to be a string before it enters a filter. Read every
      `$where`.
    why: >-
      A JSON body can send `{"$ne": null}` where a password was expected.
    good: A schema fixes each type, filters use `$eq`, and no query runs JavaScript.
    cwe: 943
    asvs: 1.2.4
    evidence:
      regex:
        - '\$where|\$function|mapReduce\('
        - '\.(find|findOne\w*|update(One|Many)|delete(One|Many)|aggregate)\(\s*(\{|req\.)'
    example:
      app.js: 'users.findOne({ name: req.body.name, password: req.body.password });'

  - id: node.commands
    title: Commands run without a shell
    look_for: >-
      `exec` always uses a shell. Check `spawn` and `execFile` for `shell: true`, and for arguments
      that may start with a dash.
    why: >-
      A shell reads `;` and `$()` in a value as code, and many programs run code through an option.
    good: >-
      `execFile` with a fixed program, an array of arguments and `--` before outside values.
    cwe: 78
    asvs: 1.2.5
    evidence:
      queries: ['cpg.sink("command|argument").where(_.argument.argumentIndexGt(0).whereNot(_.isLiteral))']
      cwes: [77, 88]
      regex:
        - '(?<![\w.])(exec|spawn|execFile|execa)(Sync)?\(|(child_process|\bcp|shell)["'')]*\.(exec|spawn)\w*\(|shell:\s*true'
    example:
      app.js: exec(`git log ${branch}`);

  - id: node.code
    title: No outside text is run as code
    look_for: >-
      Trace what reaches `eval`, `Function`, the `vm` module, a computed `require` or a template
      compiler.
    why: >-
      The `vm` module is no sandbox: code in it can reach the process.
    good: Input is parsed as JSON or as a number, and modules are chosen from a fixed map.
    cwe: 94
    asvs: 1.3.2
    evidence:
      cwes: [95, 1336, 502]
      regex:
        - '(?<![\w.])eval\(|new Function\(|\bvm\.(run|Script|compile)|\.?unserialize\(|(ejs|pug|handlebars)\.(render|compile)\(|renderString\(|(?<![\w.])require\((?!["''])'
    example:
      app.js: const amount = eval(req.body.amount);

  - id: node.prototypes
    title: Input cannot reach a prototype
    look_for: >-
      Look at deep merges, setters that take a path, and `object[a][b] = value` with outside keys.
    why: A `__proto__` key adds a property to every object, which can pass checks or run code.
    good: >-
      Dictionaries are a `Map` or have no prototype, and merges skip `__proto__` and `constructor`.
    cwe: 1321
    asvs: 15.3.6
    evidence:
      regex:
        - '\b(_|lodash)\.(merge\w*|set|defaultsDeep)\(|deep_?(merge|extend|set)\w*\(|merge_?deep\w*\(|extend\(true|__proto__|\]\[(key|prop|name|req\.)\w*.*\]\s*=[^=]'
    example:
      app.js: _.merge(settings, req.body);

  - id: node.escaping
    title: Pages escape their output
    look_for: >-
      Check the template engine's escaping option, each raw output tag, and HTML built in handlers
      or components.
    why: Any stored or reflected value can become script in another user's browser.
    good: Escaping is on, and rich text passes through a maintained sanitiser.
    cwe: 79
    asvs: 1.2.1
    evidence:
      languages: [javascript, html, template]
      regex:
        - 'autoescape\W+false|noEscape\W+true|<%-(?!\s*include)|\{\{\{|\|\s*safe\b|dangerouslySetInnerHTML|v-html|\{@html'
        - '\.(inner|outer)HTML\s*\+?=|insertAdjacentHTML\(|document\.write\(|res\.(send|write|end)\(.*(\$\{|\+)'
    example:
      app.js: res.send(`<h1>${req.query.name}</h1>`);

  - id: node.paths
    title: File paths stay inside their folder
    look_for: >-
      Trace the name in each file that is read, written, sent or unpacked. `path.join` resolves
      `..`; it does not refuse it.
    why: A crafted name reaches any file that the process can.
    good: >-
      `sendFile` has a `root`, or the resolved path must start with the base and a separator.
    cwe: 22
    asvs: 5.3.2
    evidence:
      queries: ['cpg.sink("path").where(_.argument.argumentIndexGt(0).whereNot(_.isLiteral))']
      cwes: [23, 73]
      regex:
        - '\.(sendFile|download)\(|create(Read|Write)Stream\(|\b(readFile|writeFile|unlink)(Sync)?\((?!["''])|extractAllTo\(|\.originalname'
    example:
      app.js: res.sendFile(path.join(base, req.params.name));

  - id: node.requests
    title: Outgoing requests go only where intended
    look_for: Find who chooses the host of each server-side request or headless browser visit.
    why: The server can reach internal services and cloud metadata that the caller cannot.
    good: Hosts come from an allow-list, and redirects are off or checked again.
    cwe: 918
    asvs: 1.3.6
    evidence:
      regex:
        - '(?<![\w.])(fetch|axios|got|request|needle|superagent|https?)(\.(get|post|request))?\((?!\s*["''`]/)|page\.goto\('
    example:
      app.js: const page = await axios.get(req.query.url);

  - id: node.regexes
    title: Regular expressions cannot stall the process
    look_for: >-
      Look for nested or overlapping repetition applied to input, and for patterns built from input.
    why: One slow match blocks the event loop, and so every user.
    good: Input is limited in length first, patterns are linear, and outside text is escaped.
    cwe: 1333
    asvs: 1.3.12
    evidence:
      regex:
        - '(\+\)\+|\+\)\*|\*\)\+|\*\)\*).*/|new RegExp\((?!["''/][^+]*\))|\$regex'
    example:
      app.js: const valid = /^([a-z]+)+$/.test(name);

  - id: node.middleware
    title: Guards are mounted before what they protect
    look_for: >-
      Read the `use` calls in order. Check that each guard returns after refusing, and is awaited if
      it is asynchronous.
    why: >-
      A router mounted before its guard is public, and a guard that goes on to `next()` refuses
      nothing.
    good: Guards come first, or are attached to the router itself.
    cwe: 696
    asvs: 8.2.1
    evidence:
      regex:
        - '\.use\(.*(auth|login|jwt|\bguard|admin|passport)|@UseGuards|APP_GUARD|addHook\(["''](onRequest|preHandler)'
        - '\b(app|router|server)\.use\(\s*["'']/'
    example:
      app.js: app.use("/admin", adminRouter);

  - id: node.sessions
    title: The session middleware is configured for production
    look_for: Read its secret, store and cookie options, and check that a login calls `regenerate`.
    why: By default the cookie is sent over plain HTTP, and keeps its id across a login.
    good: A secret from the environment, a lasting store, and `secure`, `httpOnly` and `sameSite`.
    cwe: 1004
    asvs: 3.3.4
    evidence:
      cwes: [614, 384]
      regex:
        - '\b(cookie)?session\(\s*\{|saveUninitialized|httpOnly|sameSite|session\.regenerate'
    example:
      app.js: 'app.use(session({ secret, saveUninitialized: true }));'

  - id: node.headers
    title: Responses carry security headers
    look_for: Find Helmet or its equal. Check that it runs, and which of its parts are disabled.
    why: Express sends no content security policy, HSTS or framing rule by itself.
    good: Headers are set before any route, with a policy that allows no inline script.
    cwe: 693
    asvs: 3.4.3
    evidence:
      cwes: [1021]
      regex:
        - 'helmet[.(]|contentSecurityPolicy|x-powered-by|=\s*(express|fastify|new Koa)\('
    example:
      app.js: 'app.use(helmet({ contentSecurityPolicy: false }));'

  - id: node.types
    title: Checks hold when a string is an array
    look_for: >-
      See whether a checked value can arrive as an array or an object, as in `?a[]=1`, and look for
      `==` on secrets.
    why: >-
      `includes` and `length` mean something else on an array, so the check passes.
    good: The type is tested first, and comparisons are strict.
    cwe: 843
    asvs: 15.3.5
    evidence:
      cwes: [697, 1287]
      regex:
        - 'req\.(query|body)\.\w+\.(includes|indexOf|length)\b|(token|password|secret|code|pin)\w*\s==\s'
    example:
      app.js: if (req.query.file.includes("..")) return;

  - id: node.cryptography
    title: Encryption, hashes and tokens are strong
    look_for: Read each cipher and hash, and see what `Math.random` produces.
    why: >-
      `Math.random` is predictable, and `createCipher` uses no fresh IV.
    good: >-
      `randomBytes` for tokens, AES-GCM with a fresh IV, and scrypt or Argon2 for passwords.
    cwe: 327
    asvs: 11.3.2
    evidence:
      cwes: [328, 330, 338, 916, 208, 326, 329, 760]
      regex:
        - 'create(De)?cipher(iv)?\(|createHash\(|CryptoJS\.|Math\.random\(\)'
    example:
      app.js: const token = Math.random().toString(36);

  - id: node.tls
    title: Clients verify certificates
    look_for: Look for verification that is switched off in code or through the environment.
    why: Anyone on the path can then read and change the traffic.
    good: Verification stays on, with `ca` set for a private authority.
    cwe: 295
    asvs: 12.3.2
    evidence:
      cwes: [319]
      languages: [javascript, config, json]
      regex:
        - 'rejectUnauthorized\W+false|NODE_TLS_REJECT_UNAUTHORIZED|strictSSL\W+false'
    example:
      app.js: 'const agent = new https.Agent({ rejectUnauthorized: false });'

  - id: node.static-files
    title: Only the public folder is served
    look_for: Check the root of each static handler, and any directory index.
    why: Serving the project's folder publishes its source, its keys and its database.
    good: One folder of built assets is served, with no listing and no dotfiles.
    cwe: 552
    asvs: 13.4.7
    evidence:
      cwes: [548]
      regex:
        - 'express\.static\(|serve(Index|Static)\(|useStaticAssets\(|dotfiles:'
    example:
      app.js: app.use(express.static(__dirname));

  - id: node.server-actions
    title: Server actions check the caller themselves
    look_for: >-
      Read each exported server action and loader. Check what the public environment prefix exposes.
    why: Each action is a public endpoint, whichever page shows its button.
    good: Every action authenticates and authorises, and secrets have no public prefix.
    cwe: 862
    asvs: 8.3.1
    evidence:
      regex:
        - '^\s*["'']use server["'']|getServerSideProps|export const actions\b|(NEXT_PUBLIC|VITE|REACT_APP)_\w*(SECRET|KEY|TOKEN)'
    example:
      app.js: '"use server";'

  - id: node.messages
    title: Window messages are checked for their origin
    look_for: Read each `message` listener, and each `postMessage` to `*`.
    why: Any page that can frame or open this one can send it messages.
    good: Listeners compare `event.origin` whole, and senders name their target.
    cwe: 346
    asvs: 3.5.5
    evidence:
      regex:
        - 'addEventListener\(\s*["'']message|\.onmessage\s*=|postMessage\(.*["'']\*["'']'
    example:
      app.js: window.addEventListener("message", (event) => run(event.data));

  - id: node.xml
    title: XML parsers refuse entities
    look_for: Check the options of each parser that reads outside XML, including SVG and SAML.
    why: Entities can read local files, call other hosts or expand until memory runs out.
    good: Entity substitution and DTD loading are off, and the input's size is limited.
    cwe: 611
    asvs: 1.5.1
    evidence:
      cwes: [776]
      regex:
        - '\bnoent\b|dtdload|parseXml(String)?\(|new XMLParser\(|processEntities'
    example:
      app.js: 'const doc = libxml.parseXml(text, { noent: true });'
