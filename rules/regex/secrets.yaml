# Every rule here also drives masking, in files of any language. The first rule to find a value
# reports it, so providers' formats come before the general rules.
rules:
  - id: secret-private-key
    weakness: signing-key
    title: Private key
    severity: critical
    confidence: high
    secret: true
    multiline: true
    keywords: private key
    regex: '-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:[\s"''+,.#*/]|\\[rn]|(?:Proc-Type|DEK-Info|Version|Comment):[^\n\\]*){0,80}+(?P<secret>[A-Za-z0-9+/]{20}(?:[A-Za-z0-9+/=\s\\"'',.#*]{0,20000}?(?=-----END)|(?:[A-Za-z0-9+/=]|\s+(?=[A-Za-z0-9+/]{40}))*))'
    match: "-----BEGIN RSA PRIVATE KEY-----\n‹fill 64›\n‹fill 30›\n-----END RSA PRIVATE KEY-----"
    clean: 'pem.startswith("-----BEGIN PRIVATE KEY-----")'
  - id: secret-aws-access-key
    weakness: credential
    title: AWS access key
    confidence: high
    secret: true
    keywords: [akia, asia]
    regex: '\b(?:AKIA|ASIA)(?P<secret>[A-Z0-9]{16})\b'
    match: "id = AKIA‹fill 16›"
    clean: "id = AKIAIOSFODNN7EXAMPLE"
  - id: secret-assignment
    weakness: credential
    secret: true
    ignore_case: true
    keywords: [passw, secret]
    regex: '(?:password|secret)\w*["'']?\s*[:=]\s*["''](?P<secret>[^"''\s]{6,})["'']'
    match: 'password = "‹fill 12›"'
    clean: 'password = "${PASSWORD}"'
