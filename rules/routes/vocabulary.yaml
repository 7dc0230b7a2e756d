# What programmers' names say. A name is split into lower-case words, so `isLoggedIn` and
# `is_logged_in` are both "is logged in", and each pattern must match whole words.

# The names of decorators, middleware, dependencies and base classes. The first that fits decides.
checks:
  csrf_exemption: (csrf|xsrf) (exempt|disabled?)|(no|skip|without|disable|ignore) (csrf|xsrf)
  csrf: csrf\w*|xsrf|csurf|anti ?forgery|nonce
  throttle: >-
    rate ?limit\w*|throttl\w+|limiter|slow down|brute\w*|\w*captcha|lock ?out|locked|
    (login|failed) attempts?|attempts? (count|left|remaining)|too many|token bucket|axes|defender
  public: >-
    allow (any|anonymous)|permit all|public$|anonymous$|guest|^login not required|
    (skip|no|without|optional) (auth\w*|login)|auth\w* optional|unauthenticated
  authorisation: >-
    admins?|administrator|staff|super ?user|roles?|perms?|permissions?|authori[sz](e|ation)|
    authorit(y|ies)|acl|polic(y|ies)|scopes?|owner(ship)?|^can|deny|secured|granted|privileges?|rights|
    rbac|casbin|passes test|access( control| required)?$|restrict\w*|abilit(y|ies)|capabilit(y|ies)
  authentication: >-
    auth[nz]?|authed|oauth|authenticat\w+|authori[sz]ed|login|logged( in)?|signed in|sign ?in|jwt|tokens?|
    bearer|api ?key|current( active)? user|protect(ed)?|guard|signature|hmac|
    (require[sd]?|ensure|check|verify) (user|session)|(user|session) required

# A name that promises to enforce what it names, whatever the function's body shows.
enforcing: >-
  ^(require[sd]?|ensure|assert|enforce|must|verify|validate|check|deny|restrict|only|needs?|is|has|throttle|authori[sz]e)|
  required|only$|passes test|rate ?limit\w*

# What a condition looks at when it checks access.
tests:
  csrf: csrf\w*|xsrf
  throttle: rate ?limit\w*|throttl\w+|limiter|\w*captcha|lock ?out|locked|attempts?|too many|token bucket
  authorisation: >-
    is (user )?(admin\w*|staff|super ?(user|admin)|owner|manager|moderator|granted|in role)|
    has (\w+ )?(perms?|permissions?|roles?|access|authority|scope|privilege)|
    (user|session|claims|token|principal|account|jwt)( \w+){0,3} (roles?|admin|can(not)?)|
    check (\w+ )?(perms?|permissions?|access|roles?)|gate (allows|denies)
  authentication: >-
    is (authenticated|anonymous|authori[sz]ed)|authed|logged( ?in)?|signed in|^auth (check|guest|user)|
    session( \w+){0,2} (user\w*|uid|login|auth\w*|account|email|admin)|current user( id)?$|
    ^(req|request|g|ctx state|res locals|(event )?locals) user$|get (auth\w*|session) user|
    get server session|(verify|validate|check|decode)( \w+)? (token|jwt|api key|signature|session|auth)|
    token (is )?valid(ator)?$|jwt (verify|decode)|headers?( get)? (http )?(authorization|x api key)|
    authenticate

# An answer that asks who the caller is, and any answer that turns a caller away.
challenge: unauthori[sz]ed|unauthenticated|not authenticated|401
denial: unauthori[sz]ed|unauthenticated|forbidden|(permission|access) denied|no permission|not authenticated|401|403
diversion: redirect\w*|abort\w*|die|exit|halt|throw|deny|send error|send status|status|header
# What the caller chooses.
client: >-
  (req|request)( \w+)? (form|args|query|body|params|post|get|json|data|values|match info)|cookies?|
  ^(get|post|request) \w+$|path value|form value|url param|(c|ctx|context) (param|query)|kwargs
client_role: (cookies?|headers?|meta)( \w+){0,3} (is )?(admin|role|staff|super ?user)$
# The caller, as the server knows it. A database's session is no one.
identity: >-
  current( \w+)? (user|account|tenant)|(req|request|g|ctx|state|locals|context) (user|auth)\w*|
  session|principal|auth(enticat\w+|ori[sz]\w+)?|claims|jwt|identity|logged|token|get user( id)?$|security context
storage: (db|database|sql\w*) session|^session (session|get|query|exec\w*|add|delete|commit|scalars?)|^session$

# Sessions and logins.
session: session|cookies?|current user|login required|is authenticated
signed_in: session( \w+){0,2} (user\w*|uid|account|email)|current user|request user|cookies
csrf_defence: csrf\w*|xsrf|csurf|same ?site|flask form|flask wtf|sea ?surf|nosurf|lusca|sec fetch site
limiter: rate ?limit\w*|limiter|slowapi|throttler|tollbooth|httprate|bucket 4 j
login: log ?(in|on)|sign ?in|authenticate|auth$|tokens?$|sessions?$|keys?$
password: password|passwd|pwd|pass|passphrase|credentials?|authentication form
password_check: (check|verify|compare) password( hash)?|password verify|compare hash and password
not_login: web ?authn|passkeys?|two factor|totp|oauth|saml|regist(er|ration)|sign ?up|reset|change|update|forgot(pw|pass\w*)?|forgotten password|recover\w*|settings

# Routes, by their path and their handler's name.
public: >-
  log ?(in|out|on|off)|sign ?(in|up|out)|regist(er|ration)|forgot(pw|pass\w*)?|forgotten password|reset|recover\w*|verif(y|ication)|
  confirm\w*|activate|callback|web ?hooks?|hooks?|health\w*|ping|ready\w*|live\w*|public|contact|
  (un)?subscribe|oauth|sso|saml|auth|authenticate|token|refresh|search|captcha|csp|graphql|sessions?$
personal: me|my|own|self|current|profile|preferences
administrative: admin\w*|manage(ment)?|internal|debug|superuser|staff|sudo|impersonat\w+
writing: >-
  create\w*|add|new|insert|update|edit|change|set|save|store|delete|remove|destroy|drop|upload|
  import|enable|disable|grant|revoke|approve|transfer

# Records, and who they belong to.
identifier: (id|pk|uuid|uid|user ?name)$
owner: ^(user( ?id)?|owner( id)?|author( id)?|account id|customer( id)?|tenant( id)?|created by|user ?name)$|(user|owner|tenant) id
account: (users?|accounts?|profiles?|customers?|members?)( model| repository| col(lection)?)?$

# What a response must not hold, and the calls that carry a value into one.
trace: >-
  format (exc|exception|tb|stack)|stack ?trace( as string)?$|(e|err|error|ex|exc|exception) stack$|
  get trace( as string)?$|debug stack$
secret: (password( hash)?|hashed password|passwd|secret key|private key|os environ|process env)$
submitted: forms?|errors?|fields?|data|body|payload|input|params?|messages?|labels?
credential: (tokens?|secrets?|key|password)$
serialising: ^(str|dict|list|string|dumps|stringify|format|join|to string|json encode|sprintf|repr)$
describing: ^(get|all|list|find|load|fetch)|json|dict|seriali[sz]e|dump|info|details?
