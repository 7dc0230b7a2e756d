language: python
packages: [ldap, ldap3]
types:
  ldap.LDAPObject: ["ldap.initialize()", ldap.ldapobject.LDAPObject]
sinks:
  - {match: "ldap.LDAPObject.{search,search_s,search_st,search_ext,search_ext_s}", at: ["arg[1,base]", "arg[3,filterstr]"], kind: ldap}
  - {match: "*.{search_s,search_st,search_ext_s}", at: "arg[3,filterstr]", kind: ldap}
  - {match: ldap3.Connection.search, at: ["arg[1,search_base]", "arg[2,search_filter]"], kind: ldap}
  - {match: "*.search", at: "arg[search_filter]", kind: ldap}
sanitizers:
  - match: ["ldap.filter.{escape_filter_chars,filter_format}", ldap.dn.escape_dn_chars, "ldap3.utils.{conv.escape_filter_chars,dn.escape_rdn}"]
    clears: [ldap]
examples:
  - |
    import ldap3
    from ldap3.utils.conv import escape_filter_chars
    connection = ldap3.Connection("directory")
    connection.search("dc=example", f"(uid={input()})")  # flow: ldap
    connection.search("dc=example", f"(uid={escape_filter_chars(input())})")  # clean
