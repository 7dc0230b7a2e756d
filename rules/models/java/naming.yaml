# JNDI and LDAP. A JNDI name can be a URL from which classes are loaded.
language: java
packages: [javax.naming, org.springframework.ldap, com.unboundid.ldap, javax.management.remote, java.rmi]
types:
  javax.naming.directory.DirContext: ["javax.naming.directory.InitialDirContext", "javax.naming.ldap.{LdapContext,InitialLdapContext}"]
  javax.naming.Context: [javax.naming.InitialContext]
sinks:
  - {match: javax.naming.directory.DirContext.search, at: ["arg[1]", "arg[2]!"], kind: ldap}
  - {match: ["javax.naming.Context.{lookup,doLookup,lookupLink}", java.rmi.Naming.lookup, javax.management.remote.JMXConnectorFactory.connect], kind: code}
  - {match: "org.springframework.ldap.core.{LdapTemplate,LdapOperations}.{search,searchForObject,authenticate}", at: "arg[2]!", kind: ldap}
  - {match: ["org.springframework.ldap.filter.HardcodedFilter", "org.springframework.ldap.query.LdapQueryBuilder.query().filter", com.unboundid.ldap.sdk.Filter.create], kind: ldap}
  - {match: "com.unboundid.ldap.sdk.LDAPConnection.{search,searchForEntry}", at: "arg[3]", kind: ldap}
sanitizers:
  - match:
      - javax.naming.ldap.Rdn.escapeValue
      - "org.springframework.ldap.{support.LdapEncoder.filterEncode,support.LdapEncoder.nameEncode,filter.EqualsFilter,filter.LikeFilter}"
      - "com.unboundid.ldap.sdk.Filter.{encodeValue,createEqualityFilter}"
    clears: [ldap]
examples:
  - |
    import javax.naming.InitialContext;
    import javax.naming.directory.*;
    import javax.servlet.http.HttpServletRequest;
    class Directory {
      void find(HttpServletRequest request, DirContext people) throws Exception {
        String name = request.getParameter("name");
        people.search("ou=people", "(uid=" + name + ")", new SearchControls()); // flow: ldap
        people.search("ou=people", "(uid={0})", new Object[] {name}, new SearchControls()); // clean
        new InitialContext().lookup(name); // flow: code
      }
    }
