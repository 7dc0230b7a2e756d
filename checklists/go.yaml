domain: go
languages: [go]
checklist:
  - id: go.sql
    title: SQL is built with parameters
    look_for: >-
      Look for `Sprintf` and `+` in statements, and for strings passed to GORM's `Raw`, `Order` and
      `Where`.
    why: One value joined into a statement lets a caller read or change the whole database.
    good: Placeholders carry the values. Sort columns come from a fixed map.
    cwe: 89
    asvs: 1.2.4
    evidence:
      regex:
        - 'Sprintf\(.*\b(select|insert|update|delete|where|order by)\b|\b(select\b.*\bfrom|where|order by)\b.*["`]\s*\+'
        - '\.(Raw|Order|Exec|Query|QueryRow)(Context)?\((?![`")])'
    example:
      main.go: query := fmt.Sprintf("SELECT * FROM users WHERE name = '%s'", name)

  - id: go.commands
    title: Commands run without a shell
    look_for: Check each command for `sh -c`, and for an argument that may start with a dash.
    why: A shell reads a value as code, and programs such as git run code through an option.
    good: A fixed program, separate arguments, and `--` before outside values.
    cwe: 78
    asvs: 1.2.5
    evidence:
      queries: ['cpg.sink("command|argument").where(_.argument.argumentIndexGt(0).whereNot(_.isLiteral))']
      cwes: [77, 88]
      regex:
        - 'exec\.Command(Context)?\(|syscall\.Exec\(|os\.StartProcess\('
    example:
      main.go: out, err := exec.Command("sh", "-c", line).Output()

  - id: go.escaping
    title: HTML goes through html/template
    look_for: >-
      Look for `text/template` used for pages, casts to `template.HTML`, and input written straight
      to the response.
    why: Only `html/template` escapes, and a response with no content type is sniffed as HTML.
    good: Pages use `html/template` with plain strings, and other responses set their type.
    cwe: 79
    asvs: 1.2.1
    evidence:
      regex:
        - 'template\.(HTML|JS|URL|HTMLAttr|CSS)\(|"text/template"|Fprint(f|ln)?\(w,|\bw\.Write\(\[\]byte\('
    example:
      main.go: data.Body = template.HTML(comment)

  - id: go.paths
    title: File paths stay inside their folder
    look_for: >-
      Trace names into file calls, including archive entries. `filepath.Join` and `Clean` resolve
      `..`; they do not refuse it.
    why: A crafted name reaches any file that the process can.
    good: Files are opened through `os.Root`, or the name passes `filepath.IsLocal`.
    cwe: 22
    asvs: 5.3.2
    evidence:
      queries: ['cpg.sink("path").where(_.argument.argumentIndexGt(0).whereNot(_.isLiteral))']
      cwes: [23, 73]
      regex:
        - 'http\.ServeFile\(|(zip|tar)\.(New|Open)Reader\(|SaveUploadedFile\(|os\.(Open|OpenFile|Create|ReadFile|WriteFile|Remove\w*)\((?!")'
    example:
      main.go: http.ServeFile(w, r, filepath.Join(base, name))

  - id: go.requests
    title: Outgoing requests go only where intended
    look_for: Find who chooses each host. The default client follows redirects and never times out.
    why: The server can reach internal services and cloud metadata that the caller cannot.
    good: The dialer checks the resolved address, and the client has a timeout.
    cwe: 918
    asvs: 1.3.6
    evidence:
      regex:
        - 'http\.(Get|Post|Head|NewRequest\w*)\(|net\.Dial\w*\(|ReverseProxy\b'
    example:
      main.go: response, err := http.Get(target)

  - id: go.server
    title: The server has timeouts and body limits
    look_for: >-
      Read how the server is built, and each place that reads a whole body or decompresses one.
    why: By default a client may send for ever, as slowly or as much as it likes.
    good: >-
      `ReadHeaderTimeout` and the other timeouts are set, and bodies pass `MaxBytesReader`.
    cwe: 400
    asvs: 15.2.2
    evidence:
      cwes: [770, 409]
      regex:
        - 'ListenAndServe(TLS)?\(|http\.Server\{|ReadAll\(\w+(\.Request)?\.Body|gzip\.NewReader\('
    example:
      main.go: http.ListenAndServe(":8080", mux)

  - id: go.refusals
    title: A handler returns after it refuses
    look_for: >-
      After each error reply or redirect in a check, look for `return`. In Gin, middleware must also
      call `Abort`.
    why: Writing a 401 does not stop the handler, so the protected action still happens.
    good: Every refusal is followed at once by a return.
    cwe: 698
    asvs: 16.5.3
    evidence:
      regex:
        - 'http\.Status(Unauthorized|Forbidden)'
    example:
      main.go: http.Error(w, "denied", http.StatusForbidden)

  - id: go.errors
    title: Errors from security checks are handled
    look_for: Look for discarded errors from parsing, verifying and random reads.
    why: The zero value that comes with an error may be user 0, an empty key or an accepted token.
    good: Each error ends the request.
    cwe: 252
    asvs: 16.5.3
    evidence:
      cwes: [703]
      regex:
        - '\b_\s*:?=.*(Verify|Parse|Compare|Decrypt|Unmarshal|Decode|Atoi|rand\.Read|Auth)\w*\('
    example:
      main.go: token, _ := jwt.Parse(text, keyFunc)

  - id: go.tls
    title: Clients verify certificates and host keys
    look_for: Read each TLS and SSH configuration.
    why: With verification off, anyone on the path can read and change the traffic.
    good: Verification stays on, with `RootCAs` for a private authority.
    cwe: 295
    asvs: 12.3.2
    evidence:
      cwes: [322, 319]
      regex:
        - 'InsecureSkipVerify|InsecureIgnoreHostKey|WithInsecure\(|insecure\.NewCredentials|VersionTLS1[01]|sslmode=disable'
    example:
      main.go: 'config := &tls.Config{InsecureSkipVerify: true}'

  - id: go.cryptography
    title: Hashes, ciphers and tokens are strong
    look_for: See what `math/rand` and weak hashes are used for, and where each nonce comes from.
    why: A predictable token or a repeated nonce undoes the rest of the design.
    good: >-
      `crypto/rand`, an AEAD with a fresh nonce, and bcrypt or Argon2 for passwords.
    cwe: 327
    asvs: 11.3.2
    evidence:
      cwes: [328, 330, 338, 916, 326, 329]
      regex:
        - '"math/rand(/v2)?"|\b(md5|sha1)\.(New|Sum)\(|\b(des|rc4)\.New|cipher\.New(CBC|CFB|CTR|GCM)'
    example:
      main.go: sum := md5.Sum([]byte(password))

  - id: go.integers
    title: Numbers from outside are bounded before use
    look_for: Follow parsed numbers into narrowing conversions, slice bounds and `make`.
    why: A conversion wraps silently, and a huge length ends the process.
    good: Numbers are parsed at their final size, then compared with a range.
    cwe: 190
    asvs: 1.4.2
    evidence:
      cwes: [681]
      regex:
        - 'strconv\.(Atoi|ParseInt|ParseUint)\(|make\(\[\]byte,\s*(?!len|\d)\w'
    example:
      main.go: size, err := strconv.Atoi(r.FormValue("size"))

  - id: go.goroutines
    title: Goroutines share state safely
    look_for: >-
      Look at maps and variables that handlers share, and at goroutines that a request starts.
    why: A concurrent map write, or a panic in such a goroutine, ends the whole process.
    good: Shared state is locked, goroutines are bounded and recover, and tests run with `-race`.
    cwe: 362
    asvs: 15.4.1
    evidence:
      regex:
        - '^var \w+\s*=?\s*(make\()?map\[|\bgo func\('
    example:
      main.go: var sessions = map[string]User{}

  - id: go.debug
    title: Profiling and file listings are not public
    look_for: Importing pprof or expvar adds routes to the default mux. `FileServer` lists folders.
    why: They expose command lines, memory and files that were never linked.
    good: Debug routes have their own listener on loopback.
    cwe: 489
    asvs: 13.4.5
    evidence:
      cwes: [548]
      regex:
        - '"net/http/pprof"|"expvar"|pprof\.Register|http\.FileServer\(|gin\.DebugMode'
    example:
      main.go: import _ "net/http/pprof"

  - id: go.unsafe
    title: Unsafe code is small and checked
    look_for: Read each use of `unsafe` and cgo for lengths and lifetimes that input can affect.
    why: These are the places where Go's memory safety does not hold.
    good: They are few, behind a safe function, and fuzzed.
    cwe: 242
    asvs: 1.4.1
    evidence:
      regex:
        - 'unsafe\.(Pointer|Slice|String)\(|^import "C"'
    example:
      main.go: text := unsafe.String(pointer, length)
