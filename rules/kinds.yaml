# The kinds of flaw that the flow engine reports.
#
# threats:    the threat classes that can cause it, when they are switched on
# always:     classes that are followed to it whenever remote input is
# characters: a payload needs one of these, so a check that keeps them all out clears the kind
# quote:      replacing this character alone clears the kind
# markers:    a payload is or holds the first of these, so a check that refuses it clears the kind
# joined:     these classes cause it only as one piece of a longer text
# guessed:    false if a flow that rests on a guess is not worth a look
# fixed_by:   literal text before the tainted piece that leaves the attacker no control
kinds:
  sql:
    title: SQL injection
    cwe: 89
    severity: high
    threats: [remote, archive, stored, library, local]
    joined: [library]
    quote: "'"
    characters: "'\"; ()\\"
    reason: Untrusted text becomes part of a SQL statement, so it can change what the statement does.
    fix: Pass values as bound parameters. Choose identifiers and sort orders from a fixed list.
  nosql:
    title: NoSQL injection
    cwe: 943
    severity: high
    threats: [remote, stored, local]
    needs_object: [javascript, python]
    characters: "${}'\""
    reason: Untrusted data shapes a database query, so it can add operators or code to it.
    fix: Convert each value to the expected scalar type, or compare it with $eq. Avoid $where.
  command:
    title: Command injection
    cwe: 78
    severity: critical
    threats: [remote, archive, stored, library, local]
    joined: [library]
    quote: "'"
    characters: ";|&$`<>()\n '\""
    reason: Untrusted text reaches a shell or names the program to run.
    fix: Run a fixed program with a list of arguments and no shell.
  argument:
    title: Argument injection
    cwe: 88
    severity: medium
    threats: [remote, archive, stored, library, local]
    characters: "-"
    ended_by: "--"
    fixed_by: '^\s*[^-\s]|^--?[\w.-]+='
    reason: Untrusted text is a program's argument, and is read as an option if it starts with a dash.
    fix: Put `--` before the argument, or refuse values that start with a dash.
  code:
    title: Code injection
    cwe: 94
    severity: critical
    threats: [remote, archive, stored, library, local]
    characters: "()[]`;'\"="
    reason: Untrusted text is evaluated as code.
    fix: Parse the text as data, or look the operation up in a fixed table.
  expression:
    title: Expression injection
    cwe: 917
    severity: critical
    threats: [remote, archive, stored, library, local]
    characters: "(){}[]#$"
    reason: Untrusted text is evaluated by an expression language that can reach the runtime.
    fix: Keep the expression fixed and pass values as variables, in a restricted evaluation context.
  template:
    title: Template injection
    cwe: 1336
    severity: critical
    threats: [remote, archive, stored, library, local]
    characters: "{}<%#$"
    reason: Untrusted text is compiled as a template, and templates can run code.
    fix: Keep templates fixed and pass untrusted values in their context.
  reflection:
    title: Unsafe reflection
    cwe: 470
    severity: medium
    threats: [remote, stored, local]
    reason: Untrusted text chooses the class, module or function to use.
    fix: Look the name up in a fixed table.
  inclusion:
    title: File inclusion
    cwe: 98
    severity: critical
    threats: [remote, stored, local]
    characters: "/\\"
    reason: Untrusted text chooses a file that is then run as code.
    fix: Choose the file from a fixed list.
  ldap:
    title: LDAP injection
    cwe: 90
    severity: high
    threats: [remote, stored, library, local]
    markers: ["("]
    characters: "*()\\,="
    reason: Untrusted text becomes part of an LDAP filter or name.
    fix: Escape values with the library's filter or DN encoder.
  xpath:
    title: XPath injection
    cwe: 643
    severity: high
    threats: [remote, stored, local]
    characters: "'"
    reason: Untrusted text becomes part of an XPath expression.
    fix: Pass values as XPath variables.
  header:
    title: Header injection
    cwe: 113
    guessed: false
    severity: low
    threats: [remote, stored, local]
    characters: "\n"
    reason: Untrusted text with a line break can add headers to a message.
    fix: Refuse or encode carriage returns and line feeds.
  log:
    title: Log injection
    cwe: 117
    guessed: false
    severity: info
    threats: [remote, local]
    characters: "\n"
    reason: Untrusted text with a line break can forge log entries.
    fix: Encode line breaks, or log the value as a structured field.
  path:
    title: Path traversal
    titles: {archive: Path traversal from an archive (zip slip)}
    cwe: 22
    severity: high
    threats: [remote, archive, stored, library, local]
    joined: [library]
    characters: "/\\"
    reason: Untrusted text becomes part of a file path, so `../` or an absolute path leaves the intended folder.
    fix: Resolve the path, then check that it is inside the folder; or keep only its last component.
  xss:
    title: Cross-site scripting
    titles: {stored: Stored cross-site scripting}
    cwe: 79
    severity: high
    threats: [remote, archive, stored, local]
    always: [stored]
    characters: "<"
    markers: ["<"]
    reason: Untrusted text is written into a page without escaping, so it can run script in a visitor's browser.
    fix: Escape the value for its place in the page, or let an escaping template write it.
  dom-xss:
    title: DOM cross-site scripting
    cwe: 79
    severity: high
    part_of: xss
    always: [stored]
    threats: [remote, archive, stored, library, local]
    characters: "<"
    reason: Untrusted text is parsed as HTML or script in the browser.
    fix: Set text, not HTML, or pass the value through an HTML sanitiser.
  ssrf:
    title: Server-side request forgery
    cwe: 918
    severity: high
    threats: [remote, stored, local]
    fixed_by: '^[a-zA-Z][\w+.-]*://[^/?#]+[/?#]|^/[^/\\]|[^/:]/|[?#]'
    reason: Untrusted text chooses the host that the server connects to.
    fix: Take the scheme and host from a fixed list, and do not follow redirects to other hosts.
  redirect:
    title: Open redirect
    cwe: 601
    severity: medium
    threats: [remote, stored, local]
    characters: "/\\:"
    fixed_by: '^[a-zA-Z][\w+.-]*://[^/?#]+[/?#]|^/[^/\\]|[^/:]/|[?#]|^\.'
    reason: Untrusted text chooses the site that the visitor is sent to.
    fix: Redirect to a fixed path, or check the target's scheme and host against a list.
  deserialization:
    title: Unsafe deserialisation
    cwe: 502
    severity: critical
    threats: [remote, archive, stored, library, local]
    reason: Untrusted data is read by a deserialiser that can construct any object.
    fix: Use a format that holds only data, or the library's safe loader.
  xxe:
    title: XML external entities
    cwe: 611
    severity: high
    threats: [remote, archive, stored, library, local]
    characters: "<&"
    reason: Untrusted XML is read by a parser that expands entities.
    fix: Refuse document type declarations, or switch entity resolution off.
  regex:
    title: Regular expression injection
    cwe: 1333
    severity: low
    threats: [remote, stored, local]
    characters: "*+{("
    reason: Untrusted text is compiled as a regular expression, which can take exponential time.
    fix: Escape the text, or search for it literally.
  backtracking:
    title: Catastrophic backtracking
    cwe: 1333
    severity: medium
    threats: [remote, library, local]
    reason: Untrusted text is matched against nested repetitions, which can take exponential time.
    fix: Rewrite the expression so that each character can match in one way only.
  pollution:
    title: Prototype pollution
    cwe: 1321
    severity: high
    threats: [remote, stored, library, local]
    characters: "_"
    markers: [__proto__, constructor, prototype]
    fixed_by: "."
    reason: An untrusted key such as `__proto__` can reach a shared prototype, which is then written to.
    fix: Refuse `__proto__`, `constructor` and `prototype`, or use a Map or an object with no prototype.
  mass-assignment:
    title: Mass assignment
    cwe: 915
    severity: medium
    threats: [remote]
    whole_input: true
    reason: The request decides which fields of a record are written.
    fix: Copy only the fields that the caller may set.
  trust-boundary:
    title: Trust boundary violation
    cwe: 501
    guessed: false
    severity: low
    threats: [remote]
    reason: Untrusted data is stored in the session, where later code takes it as trusted.
    fix: Validate the value before storing it.
  weak-hash:
    title: Weak hash algorithm
    cwe: 328
    severity: medium
    threats: []
    reason: The algorithm has practical collisions.
    fix: Use SHA-256 or better; for passwords, Argon2, scrypt or bcrypt.
  weak-cipher:
    title: Weak cipher or mode
    cwe: 327
    severity: medium
    threats: []
    reason: The cipher is broken, or its mode shows patterns in the plaintext.
    fix: Use AES-GCM or ChaCha20-Poly1305.
