# A token's header chooses the key, so it is read before any signature has been checked.
language: java
packages: [io.jsonwebtoken, com.auth0, com.nimbusds.jose]
entrypoints:
  - base: "io.jsonwebtoken.{SigningKeyResolver,SigningKeyResolverAdapter,LocatorAdapter}"
    names: [resolveSigningKey, resolveSigningKeyBytes, locate]
    taints: "param[*]"
sinks:
  - {match: ["com.auth0.jwk.{JwkProviderBuilder,UrlJwkProvider}", com.nimbusds.jose.jwk.JWKSet.load, com.nimbusds.jose.jwk.source.RemoteJWKSet], kind: ssrf}
examples:
  - |
    import io.jsonwebtoken.*;
    class Keys extends SigningKeyResolverAdapter {
      public byte[] resolveSigningKeyBytes(JwsHeader header, Claims claims) {
        new java.io.FileInputStream("keys/current"); // clean
        return new java.io.FileInputStream("keys/" + header.getKeyId()).readAllBytes(); // flow: path
      }
    }
