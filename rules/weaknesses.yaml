# Text that many rules share. A rule names an entry with `weakness:`, and may override any field.

credential:
  {title: Hard-coded credential, cwe: 798, severity: high,
   reason: "Everyone who can read the repository or its history can use this credential.",
   fix: "Revoke it, and read its replacement from the environment or a secret store."}
signing-key:
  {title: Hard-coded signing or encryption key, cwe: 321, severity: high,
   reason: "Anyone who has seen the code can forge what this key signs, or read what it encrypts.",
   fix: "Generate a random key for each deployment, and read it from a secret store."}
default-credential:
  {title: Default or empty password, cwe: 1392, severity: high,
   reason: "A password that is empty or well known is the first one that an attacker tries."}
weak-hash:
  {title: Weak hash function, cwe: 328, severity: medium,
   reason: "MD5 and SHA-1 have practical collisions, so they cannot vouch for data that an attacker helps to choose.",
   fix: "Use SHA-256 or stronger. For passwords use Argon2id, scrypt or bcrypt."}
password-hash:
  {title: Password stored with a fast hash, cwe: 916, severity: high,
   reason: "A leaked fast hash can be tested against billions of guesses a second.",
   fix: "Use Argon2id, scrypt or bcrypt, at the cost that the library recommends."}
plaintext-password:
  {title: Password stored in plain text, cwe: 256, severity: high,
   reason: "Anyone who reads the database or a backup learns every user's password.",
   fix: "Store an Argon2id, scrypt or bcrypt hash, and check it with the library's verify function."}
weak-cipher:
  {title: Weak cipher or mode, cwe: 327, severity: medium,
   reason: "DES, 3DES, RC2, RC4 and Blowfish are broken or have too small a block, and ECB shows which blocks are equal.",
   fix: "Use AES-GCM or ChaCha20-Poly1305, with a fresh nonce for each message."}
static-iv:
  {title: Fixed initialisation vector, cwe: 329, severity: medium,
   reason: "A repeated IV shows which messages are alike, and breaks CTR and GCM outright.",
   fix: "Draw a random IV for each message, and store it beside the ciphertext."}
static-salt:
  {title: Fixed salt, cwe: 760, severity: medium,
   reason: "With one salt for everyone, a single pass of guesses attacks every password.",
   fix: "Draw a random salt for each password, and store it beside the hash."}
short-key:
  {title: Key too short, cwe: 326, severity: medium,
   reason: "An RSA or DSA key under 2,048 bits is within reach of a well-funded attacker.",
   fix: "Use RSA with 3,072 bits, or Ed25519."}
weak-random:
  {title: Predictable random value, cwe: 330, severity: medium,
   reason: "This generator's output can be predicted from a few samples, and the code around it deals with credentials or sessions."}
timing:
  {title: Secret compared in variable time, cwe: 208, severity: low,
   reason: "The comparison stops at the first difference, so its timing leaks how much of a guess is right."}
tls-verification:
  {title: TLS certificate not verified, cwe: 295, severity: high,
   reason: "Anyone on the network path can pose as the server, and read or change the traffic.",
   fix: "Keep verification on. For a private authority, add its certificate to the trust store."}
old-tls:
  {title: Obsolete TLS version, cwe: 327, severity: medium,
   reason: "SSL and TLS before 1.2 have known attacks.",
   fix: "Require TLS 1.2 or later."}
host-key:
  {title: SSH host key not verified, cwe: 322, severity: medium,
   reason: "Anyone on the network path can pose as the host and take the session.",
   fix: "Load known host keys, and refuse any other."}
cleartext:
  {title: Unencrypted connection, cwe: 319, severity: medium,
   reason: "Credentials and data cross the network where they can be read and changed.",
   fix: "Use the TLS form of the protocol, and verify the peer."}
jwt-unverified:
  {title: Token signature not verified, cwe: 347, severity: high,
   reason: "Anyone can write a token with the claims that they want, and it is accepted.",
   fix: "Verify the signature with a fixed list of algorithms before reading any claim."}
token-lifetime:
  {title: Token accepted after it expires, cwe: 613, severity: medium,
   reason: "A stolen token stays useful for ever.",
   fix: "Give tokens a short life, and check it."}
cookie-secure:
  {title: Cookie without the Secure flag, cwe: 614, severity: medium,
   reason: "The browser also sends the cookie over plain HTTP, where it can be read.",
   fix: "Set Secure on the cookie."}
cookie-httponly:
  {title: Cookie without the HttpOnly flag, cwe: 1004, severity: low,
   reason: "Any script on the page can read the cookie, so one XSS flaw gives it away.",
   fix: "Set HttpOnly on cookies that scripts do not need."}
session-fixation:
  {title: Session kept across login, cwe: 384, severity: medium,
   reason: "Someone who planted the session id before login shares the session after it.",
   fix: "Start a new session whenever the user's privileges change."}
csrf:
  {title: CSRF protection off, cwe: 352, severity: medium,
   reason: "Another site can make a signed-in user's browser send requests that change state.",
   fix: "Turn the protection on, unless no request is authenticated by a cookie."}
cors:
  {title: CORS open to any origin, cwe: 942, severity: medium,
   reason: "Any site can read these responses. With credentials allowed, it reads them as the signed-in user.",
   fix: "List the origins that need access."}
origin:
  {title: Origin not checked, cwe: 346, severity: medium,
   reason: "Any site that the user visits can take part in this exchange.",
   fix: "Compare the origin with a fixed list."}
debug:
  {title: Debug mode on, cwe: 489, severity: medium,
   reason: "Debug features show code, settings and data to visitors, and some run commands.",
   fix: "Read the setting from the environment, and default to off."}
error-detail:
  {title: Error details shown to visitors, cwe: 209, severity: low,
   reason: "Stack traces and messages reveal paths, queries and versions.",
   fix: "Log the details, and answer with a general message."}
logged-secret:
  {title: Credential written to a log, cwe: 532, severity: medium,
   reason: "Logs are kept longer, and read by more people, than a credential should be.",
   fix: "Leave the value out of the message."}
permissions:
  {title: File writable by everyone, cwe: 732, severity: medium,
   reason: "Any local user or process can replace the content.",
   fix: "Grant only what the owner, and if need be its group, must have."}
temp-file:
  {title: Predictable temporary file, cwe: 377, severity: low,
   reason: "Another local user can create the path first, as a link, and read or redirect what is written."}
protection-off:
  {title: Browser protection turned off, cwe: 693, severity: low,
   reason: "The header limits the harm of injection, framing or downgrade attacks.",
   fix: "Keep the protection on, and make exceptions for single responses."}
autoescape:
  {title: Automatic escaping off, cwe: 79, severity: high,
   reason: "Every value that these templates print is read by the browser as HTML.",
   fix: "Turn escaping on, and mark only sanitised values as safe."}
unescaped:
  {title: Unescaped output, cwe: 79, severity: medium, confidence: low,
   reason: "The value is written as HTML. If a user controls any of it, they can run script in other users' browsers.",
   fix: "Use the escaping form, or pass the value through an HTML sanitiser first."}
sql:
  {title: SQL assembled from values, cwe: 89, severity: high, confidence: low,
   reason: "A value that is joined into the statement can change what the statement does.",
   fix: "Keep the statement constant, and pass values as bound parameters."}
command:
  {title: Shell command assembled from values, cwe: 78, severity: high, confidence: low,
   reason: "A value that is joined into the command can add commands of its own.",
   fix: "Run the program with a list of arguments, and no shell."}
code:
  {title: Evaluation of dynamic code, cwe: 94, severity: high, confidence: low,
   reason: "Whoever controls the text runs code with the program's rights.",
   fix: "Parse the value as data, or look the action up in a fixed table."}
deserialisation:
  {title: Unsafe deserialisation, cwe: 502, severity: high, confidence: low,
   reason: "This format can name the types to build, so crafted data runs code.",
   fix: "Use a data-only format or loader, or allow only listed types."}
xxe:
  {title: XML parser resolves external entities, cwe: 611, severity: high,
   reason: "A document can make the parser read local files or call internal services.",
   fix: "Forbid DTDs, or turn external entities off."}
path:
  {title: Path taken from a request or an archive, cwe: 22, severity: high,
   reason: "A name holding `..` or an absolute path reaches files outside the intended folder.",
   fix: "Resolve the path, and check that it is still inside the folder."}
redirect:
  {title: Redirect to a request's value, cwe: 601, severity: medium,
   reason: "A link to this site can send the user on to an attacker's.",
   fix: "Accept only local paths, or hosts on a fixed list."}
mass-assignment:
  {title: Every field can be assigned, cwe: 915, severity: medium,
   reason: "A request can set fields that the form never showed, such as a role or an owner.",
   fix: "List the fields that a request may set."}
no-authentication:
  {title: Service open without authentication, cwe: 306, severity: high,
   reason: "Anyone who can reach the service can use it.",
   fix: "Require authentication, and limit who can reach it."}
listing:
  {title: Directory listing on, cwe: 548, severity: low,
   reason: "Visitors can browse files that no page links to.",
   fix: "Turn listings off."}
privileged:
  {title: Container with the host's privileges, cwe: 250, severity: high,
   reason: "Code that runs in this container can take over the host."}
root:
  {title: Container runs as root, cwe: 250, severity: low,
   reason: "A flaw in the process gives full control of the container, and makes escape easier.",
   fix: "Run as a user with no privileges."}
exposed:
  {title: Resource open to the internet, cwe: 668, severity: high,
   reason: "Anyone on the internet can reach this resource.",
   fix: "Limit access to the networks and principals that need it."}
unencrypted:
  {title: Storage not encrypted, cwe: 311, severity: medium,
   reason: "A copied disk or snapshot gives its data away.",
   fix: "Turn encryption at rest on."}
broad-grant:
  {title: Permissions wider than needed, cwe: 269, severity: medium,
   reason: "Whoever takes over this identity gets every right that it holds.",
   fix: "Name the actions and resources that it needs."}
unverified-download:
  {title: Downloaded code run unchecked, cwe: 494, severity: medium,
   reason: "Whoever controls the server or the connection controls the build.",
   fix: "Download a fixed version over HTTPS, and check its checksum before running it."}
unpinned:
  {title: Third-party code not pinned, cwe: 829, severity: low,
   reason: "The reference can move, so other code runs tomorrow without any change here.",
   fix: "Pin a commit or a digest."}
pipeline-injection:
  {title: Outsider's text in a pipeline script, cwe: 78, severity: high,
   reason: "The text is pasted into the script before it runs, so its author can run commands with the pipeline's secrets.",
   fix: "Pass the value in an environment variable, and quote it in the script."}
overflow:
  {title: Unbounded copy into a buffer, cwe: 120, severity: high,
   reason: "Input longer than the buffer overwrites the memory after it."}
