# Text that many rules share. A rule names an entry with `weakness:`, and may override any field.

credential:
  {title: Hard-coded credential, cwe: 798, severity: high,
   reason: "Everyone who can read the repository or its history can use this credential.",
   fix: "Revoke it, and read its replacement from the environment or a secret store."}
signing-key:
  {title: Hard-coded signing or encryption key, cwe: 321, severity: high,
   reason: "Anyone who has seen the code can forge what this key signs, or read what it encrypts.",
   fix: "Generate a random key for each deployment, and read it from a secret store."}
