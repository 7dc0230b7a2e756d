# What a model answers before its verdict, by CWE number. A weakness with no entry takes the
# entry of its closest kin, and then the default.
default:
  - What exactly is wrong on the reported line, if anything?
  - Who can trigger or exploit it, and with what input or position?
  - Does any code shown prevent it on every path?
89:
  - Which part of the query's text can the attacker control?
  - Is that part joined into the text, or passed as a bound parameter?
  - Is it first made a number, chosen from a fixed list, or quoted by the driver for its position?
943:
  - Can the attacker supply an object or operator, and not only a string or a number?
  - Does the value become part of the filter's structure, or of code that the database runs?
  - Is it first cast to a scalar or checked against a schema?
78:
  - Which part of the command can the attacker control?
  - Does a shell read it? If not, can it name the program or be read as an option?
  - Is it quoted for that shell, or limited to harmless characters by a check of the whole value?
88:
  - Can the attacker's value start with a dash where the program reads options?
  - Does a `--` or a fixed prefix come before it?
  - Does the program have options that run commands or write files?
79:
  - Does the attacker's text reach a response or a DOM node that a browser reads as HTML?
  - In which context does it land (text, attribute, URL, script)?
  - Is it escaped for that context, by the code or by the template engine, and not undone later?
22:
  - Which part of the path can the attacker control, and can it hold `..` or be absolute?
  - Is it cut to a base name, or normalised and then compared with the base folder and its separator?
  - What is read, written or deleted there?
94, 1336:
  - Does the attacker's text become code or a template's source, or is it only data given to one?
  - Is it limited to a fixed list, or to characters that cannot form a call?
  - Does the evaluator accept only literals?
502:
  - Can the attacker supply the bytes that are deserialised?
  - Can this format and loader build arbitrary types or run code?
  - Is a signature checked first, or are the types limited to a safe list?
918:
  - Can the attacker choose the scheme, host or port, or only a path or query after a fixed host?
  - Is the parsed host compared exactly with a list, and not by prefix or substring?
  - Could `@`, a subdomain or a redirect get around the check?
601:
  - Can the attacker choose the host of the redirect?
  - Does the check refuse `//host`, `/\host` and look-alike domains?
611:
  - Can the attacker supply the XML?
  - Does this parser, with these settings, resolve external entities or DTDs?
90, 643:
  - Which part of the filter or expression can the attacker control?
  - Is it bound as a variable, escaped for this language, or limited to harmless characters?
113, 117:
  - Can the attacker's value hold a line break when it reaches the sink?
  - Does the code or the library remove or refuse line breaks?
1333, 400:
  - Does the attacker control the pattern, the size, or the text that is matched?
  - Which input makes the work grow much faster than its length?
  - Is the value escaped, or its size bounded, first?
1321, 915:
  - Can the attacker choose the keys that are written, and not only the values?
  - Can a key reach `__proto__`, `constructor` or a field that grants privileges?
  - Are the keys checked against a list at every level?
470:
  - Can the attacker choose the class, module or attribute?
  - Is the name limited to a fixed list?
798:
  - Is the masked value a credential, and not a placeholder, a public identifier or a name?
  - Would deployed code use it, also as a default when a setting is absent?
  - What does it give access to?
327:
  - Which algorithm, mode and key size are really used?
  - Does it protect passwords, signatures or secrets, or is it only a checksum or a cache key?
330:
  - Is the generator predictable?
  - Must the value be unguessable (a token, key, password or nonce)?
295:
  - Is the check of the certificate or host really off on this path?
  - Does deployed code use this connection over a network?
347, 345:
  - Is the signature verified, with a fixed algorithm and a secret key, before the content is used?
  - Does anything that grants access rely on the content?
862:
  - What does this route read or change, and should anyone be able to do that?
  - Does a decorator, a middleware or the handler itself check who is calling, and their right to do it?
  - How are its sibling routes guarded?
639, 863:
  - Does the attacker choose which record is read or changed?
  - Is the record tied to the caller, in the query or by a check before it is used?
  - Is the record public by design?
352:
  - Does the request change state, and is it authenticated by a cookie?
  - Does a token, an origin check or a SameSite setting protect it?
614, 1004:
  - Does the cookie hold a session or anything else that is sensitive?
  - Is the flag set here, or by a setting that applies here?
942:
  - Which origins are allowed, and is the request's own origin echoed?
  - Are credentials allowed, or is the response private for another reason?
434:
  - Can the attacker choose the file's name, extension or content?
  - Is it stored where it is served or run?
  - Is the extension checked against a list of safe ones?
501:
  - Is the stored value the attacker's own text, or a record that the server looked up with it?
  - Would later code take it as an identity, a role or something already checked?
384:
  - Does the login keep the session's id from before it?
  - Is the id held on the server, so that a planted one would become the victim's?
98:
  - Which part of the included path can the attacker control?
  - Is it chosen from a fixed list, by a comparison of the whole value?
489, 209, 532:
  - What is exposed, and to whom?
  - Is this active in a deployment, or only behind a setting that is off by default?
# For the dependency lane, whatever the advisory's own weakness.
dependency:
  - Is the affected version the one that is installed, and is it used in deployment?
  - Does the evidence show whether the affected function is called? If not, do not dismiss it.
