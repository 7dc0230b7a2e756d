# What the route lane reports.

route-missing-authorisation:
  {title: Route without its siblings' authorisation, cwe: 862, severity: high,
   reason: "The routes beside this one check the caller's role or permission, so any caller may do here what few may do there.",
   fix: "Add the same guard, or put it on the router so that a new route cannot miss it."}
route-missing-authentication:
  {title: Route without authentication, cwe: 306, severity: high,
   reason: "This route changes state or administers the application, and anyone who can reach it can call it.",
   fix: "Require a signed-in user, by default on the router, and mark the public routes explicitly."}
route-unchecked-owner:
  {title: Record fetched with no check of its owner, cwe: 639, severity: high,
   reason: "A caller who changes the key in the request reads or changes another user's record.",
   fix: "Add the signed-in user to the look-up, or compare the record's owner with that user."}
route-role-from-client:
  {title: Access decided by a cookie or a header, cwe: 807, severity: high,
   reason: "The caller sets its own cookies and headers, so it can claim any role.",
   fix: "Read the role from the server's session or from a signed token."}
route-csrf-exempt:
  {title: CSRF protection off, cwe: 352, severity: medium,
   reason: "Another site can make a signed-in user's browser send this request.",
   fix: "Remove the exemption and send the token, or authenticate this route by a header alone."}
route-no-csrf-protection:
  {title: No CSRF protection, cwe: 352, severity: medium,
   reason: "This framework checks no token by itself, so another site can act through a signed-in user's browser.",
   fix: "Add a CSRF middleware, and set SameSite on the session cookie."}
route-unthrottled-login:
  {title: Login with no throttle, cwe: 307, severity: medium,
   reason: "Unless a proxy limits requests, an attacker can guess passwords as fast as the server answers.",
   fix: "Limit the attempts for each account and each address."}
route-stack-trace:
  {title: Stack trace in a response, cwe: 209, severity: low,
   reason: "A trace shows paths, versions and sometimes data to whoever provokes the error.",
   fix: "Log the trace, and answer with a plain message and a reference."}
route-secret-in-response:
  {title: Secret in a response, cwe: 200, severity: high,
   reason: "Whoever can call the route learns a password, its hash, a key or the environment.",
   fix: "Build the response from a list of the fields that the caller may see."}
