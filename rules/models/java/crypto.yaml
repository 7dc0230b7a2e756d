# Algorithms that the JCA takes by name, which may come from a constant or a property file.
language: java
packages: [java.security, javax.crypto]
properties: [java.util.Properties.getProperty]
propagators:
  - {match: java.util.Properties.getProperty, from: ["self[arg[1]]", "arg[2]"]}
settings:
  - {match: java.security.MessageDigest.getInstance, kind: weak-hash, when: {"arg[1]": '(?i)^(MD[245]|SHA-?1?)$'}}
  - {match: java.security.Signature.getInstance, kind: weak-hash, when: {"arg[1]": '(?i)^(MD[25]|SHA-?1)with'}}
  - match: javax.crypto.Cipher.getInstance
    kind: weak-cipher
    when: {"arg[1]": '(?i)^((DES|DESede|TripleDES|RC2|RC4|ARCFOUR|Blowfish)(/|$)|AES(_\d+)?(/ECB/|$)|RSA/\w+/NoPadding|PBEWith\w+And(DES|RC))'}
examples:
  - Digests.java: |
      import java.security.MessageDigest;
      import java.util.Properties;
      import javax.crypto.Cipher;
      class Digests {
        static final String ALGORITHM = "MD5";
        void make(Properties settings) throws Exception {
          MessageDigest.getInstance(ALGORITHM); // flow: weak-hash
          MessageDigest.getInstance("SHA-256"); // clean
          MessageDigest.getInstance(settings.getProperty("old.digest", "SHA-512")); // flow: weak-hash
          MessageDigest.getInstance(settings.getProperty("new.digest", "MD5")); // clean
          Cipher.getInstance("AES"); // flow: weak-cipher
          Cipher.getInstance("AES/GCM/NoPadding"); // clean
        }
      }
    app.properties: |
      old.digest=SHA-1
      new.digest=SHA-256
