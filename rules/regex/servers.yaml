languages: config
rules:
  - id: nginx-alias-traversal
    weakness: path
    title: Alias reachable one folder up
    reason: The location has no final slash and the alias has one, so /files../ reads the parent folder.
    fix: End the location with a slash.
    multiline: true
    keywords: "alias "
    regex: '\blocation\s+(?:\^~\s+)?/[^\s{]*[^/\s{]\s*\{[^{}]{0,1000}?\balias\s+[^;]+/\s*;'
    match: "location /files {\n  alias /srv/files/;\n}"
    clean: "location /files/ {\n  alias /srv/files/;\n}"
  - id: nginx-directory-listing
    weakness: listing
    keywords: autoindex
    regex: '\bautoindex\s+on\s*;'
    match: autoindex on;
    clean: autoindex off;
  - id: nginx-old-tls
    weakness: old-tls
    keywords: [ssl_protocols, sslprotocol]
    regex: '\b(?:ssl_protocols|SSLProtocol)\b[^;#\n]*[ +](?:SSLv[23]|TLSv1(?:\.1)?)(?![.\d])'
    match: ssl_protocols TLSv1 TLSv1.2;
    clean: ssl_protocols TLSv1.2 TLSv1.3;
  - id: nginx-weak-ciphers
    weakness: weak-cipher
    title: Weak TLS cipher suite
    fix: Allow only AES-GCM and ChaCha20 suites.
    keywords: [ssl_ciphers, sslciphersuite]
    regex: '\b(?:ssl_ciphers|SSLCipherSuite)\b.*?[\s:"''](?![!-])[\w+-]*(?:RC4|DES|NULL|EXPORT)'
    match: ssl_ciphers HIGH:RC4-SHA;
    clean: ssl_ciphers HIGH:!aNULL:!RC4;
  - id: nginx-proxy-to-request-host
    title: Proxy target chosen by the request
    cwe: 918
    severity: high
    reason: A visitor can make the server fetch from internal hosts.
    fix: Proxy to a fixed upstream.
    keywords: proxy_pass
    regex: '\bproxy_pass\s+(?:(?:https?|\$scheme)://)?\$(?:arg_\w+|http_\w+|host\b|\d)'
    match: proxy_pass http://$arg_target;
    clean: proxy_pass http://backend$request_uri;
  - id: nginx-header-splitting
    title: Decoded path in a redirect
    cwe: 113
    severity: medium
    reason: $uri is decoded, so %0d%0a in a link adds headers to the response.
    fix: Use $request_uri.
    keywords: [$uri, $document_uri]
    regex: '\breturn\s+30\d\s+\S*\$(?:document_)?uri\b'
    match: return 302 https://$host$uri;
    clean: return 302 https://$host$request_uri;
  - id: nginx-cors-reflected
    weakness: cors
    keywords: $http_origin
    regex: 'add_header\s+["'']?Access-Control-Allow-Origin["'']?\s+["'']?\$http_origin'
    unless_nearby: if\s*\(\$http_origin
    match: add_header Access-Control-Allow-Origin $http_origin;
    clean: add_header Access-Control-Allow-Origin $allowed_origin;
  - id: nginx-upstream-unverified
    weakness: tls-verification
    severity: medium
    keywords: proxy_ssl_verify
    regex: '\bproxy_ssl_verify\s+off'
    match: proxy_ssl_verify off;
    clean: proxy_ssl_verify on;
  - id: nginx-any-client-trusted
    title: Client address taken from any sender
    cwe: 348
    severity: medium
    reason: A visitor can claim any address, and pass address checks and rate limits.
    fix: List only your own proxies.
    keywords: set_real_ip_from
    regex: 'set_real_ip_from\s+(?:0\.0\.0\.0|::)/0'
    match: set_real_ip_from 0.0.0.0/0;
    clean: set_real_ip_from 10.0.0.0/8;
  - id: nginx-root-filesystem
    weakness: path
    title: System folder served
    reason: Visitors can read the server's own files.
    fix: Serve a folder that holds only public files.
    keywords: ["root /;", "root /etc"]
    regex: '^\s*root\s+/(?:etc/?)?;'
    match: root /;
    clean: root /srv/www;
  - id: apache-directory-listing
    weakness: listing
    keywords: indexes
    regex: '^\s*Options\b[^#\n]*[ +]Indexes'
    match: Options +Indexes
    clean: Options -Indexes
  - id: sshd-weak-login
    weakness: default-credential
    title: SSH login as root or with no password
    cwe: 1391
    severity: medium
    fix: Allow keys only, for accounts other than root.
    keywords: [permitrootlogin, permitemptypasswords]
    regex: '\bPermit(?:RootLogin|EmptyPasswords)\s+yes'
    match: PermitRootLogin yes
    clean: PermitRootLogin no
  - id: redis-unprotected
    weakness: no-authentication
    keywords: protected-mode
    regex: 'protected-mode["'', ]+no\b'
    unless_file: '^[^#\n]*requirepass'
    match: protected-mode no
    clean: protected-mode yes
  - id: php-ini-remote-include
    weakness: code
    title: PHP may include URLs
    cwe: 98
    confidence: high
    fix: Turn allow_url_include off.
    keywords: allow_url_include
    regex: '(?i)allow_url_include[\s=]+(?:on|1)\b'
    match: allow_url_include = On
    clean: allow_url_include = Off
  - id: env-debug-on
    weakness: debug
    severity: low
    keywords: [debug, flask_env]
    regex: '^\s*(?:export |ENV |- )?(?:(?:APP|FLASK|DJANGO)_)?DEBUG\s*[=: ]\s*["'']?(?i:true|1|on)\b'
    paths: [".env", ".env.prod*", "*prod*.env", ".flaskenv", "Dockerfile", "*prod*.y*ml"]
    match: APP_DEBUG=true
    clean: APP_DEBUG=false
  - id: env-secret-in-client-bundle
    title: Secret exposed to the browser
    cwe: 200
    severity: high
    reason: The build copies variables with this prefix into the JavaScript that every visitor downloads.
    fix: Drop the prefix, and use the value on the server only.
    languages: [config, javascript]
    keywords: [next_public_, react_app_, vite_, expo_public_, vue_app_]
    regex: '\b(?:NEXT_PUBLIC|REACT_APP|VITE|EXPO_PUBLIC|VUE_APP)_\w*(?:SECRET(?:_KEY)?|PASSWORD|PRIVATE_KEY|SERVICE_ROLE_KEY)\b'
    match: NEXT_PUBLIC_STRIPE_SECRET_KEY=
    clean: NEXT_PUBLIC_STRIPE_PUBLISHABLE_KEY=
  - id: spring-actuator-exposed
    title: Every Actuator endpoint exposed
    cwe: 200
    severity: high
    reason: Heap dumps and the environment hold credentials, and some endpoints change the running application.
    fix: Expose only health and info, or require authentication on a private port.
    multiline: true
    keywords: exposure
    regex: 'exposure(?:\.|:\s+)include\s*[:=][ "''\[]*(?:\*|[^\n]*\b(?:heapdump|env|jolokia|shutdown)\b)'
    match: ["management.endpoints.web.exposure.include=*", "exposure:\n  include: \"*\""]
    clean: management.endpoints.web.exposure.include=health
  - id: spring-h2-console
    weakness: debug
    title: H2 console on
    severity: high
    multiline: true
    keywords: [h2.console, "h2:"]
    regex: '\bh2(?:\.|:\s+)console(?:\.|:\s+)enabled\s*[:=]\s*true'
    paths: &deployed ["*.properties", "*.yml", "*.yaml", "!*-dev*", "!*-local*", "!*-test*"]
    match: spring.h2.console.enabled=true
    clean: spring.h2.console.enabled=false
  - id: spring-stack-traces
    weakness: error-detail
    keywords: include-stacktrace
    regex: 'include-stacktrace\s*[:=]\s*["'']?(?i:always|on.param)'
    paths: *deployed
    match: server.error.include-stacktrace=always
    clean: server.error.include-stacktrace=never
  - id: spring-cookie-not-secure
    weakness: cookie-secure
    multiline: true
    keywords: [cookie.secure, "cookie:", "<secure>"]
    regex: '\bcookie(?:\.|:\s+(?:[\w-]+:[^\n]*\s+){0,4}?)secure\s*[:=]\s*false|<secure>false'
    match: server.servlet.session.cookie.secure=false
    clean: server.servlet.session.cookie.secure=true
  - id: spring-cookie-not-httponly
    weakness: cookie-httponly
    keywords: [http-only, httponlycookies]
    regex: '\bhttp-only(?:\s*[:=]\s*|>)false|httpOnlyCookies="false"'
    match: server.servlet.session.cookie.http-only=false
    clean: server.servlet.session.cookie.http-only=true
  - id: spring-session-in-url
    weakness: session-fixation
    title: Session id carried in URLs
    cwe: 598
    reason: The id leaks through logs and Referer headers, and a link can plant one.
    fix: Track sessions by cookie only.
    keywords: tracking-mode
    regex: '(?i)tracking-modes?(?:\s*[:=][^\n]*|>)\burl\b'
    match: server.servlet.session.tracking-modes=url
    clean: server.servlet.session.tracking-modes=cookie
  - id: spring-trusts-all-packages
    weakness: deserialisation
    confidence: medium
    keywords: trusted.packages
    regex: 'trusted\.packages\]?"?\s*[:=]\s*["'']?\*'
    match: spring.kafka.consumer.properties.spring.json.trusted.packages=*
    clean: spring.kafka.consumer.properties.spring.json.trusted.packages=shop.events
  - id: java-debug-port
    weakness: debug
    title: Debugger listens on every interface
    severity: high
    languages: [config, shell]
    keywords: [jdwp, --inspect, jmxremote.authenticate]
    regex: 'jdwp[=:]\S*address=(?:\*|0\.0\.0\.0):|--inspect(?:-brk)?=0\.0\.0\.0|jmxremote\.authenticate=false'
    paths: ["*", "!*dev*", "!*debug*"]
    match: "JAVA_OPTS=-agentlib:jdwp=transport=dt_socket,address=*:5005"
    clean: "JAVA_OPTS=-agentlib:jdwp=transport=dt_socket,address=localhost:5005"
  - id: aspnet-debug-settings
    weakness: error-detail
    languages: xml
    keywords: [customerrors, "<trace "]
    regex: '<customErrors\b[^>]*mode="Off"|<trace\b[^>]*enabled="true"'
    match: <customErrors mode="Off"/>
    clean: <customErrors mode="RemoteOnly"/>
  - id: android-debuggable
    weakness: debug
    languages: xml
    keywords: android:debuggable
    regex: 'android:debuggable="true"'
    match: <application android:debuggable="true">
    clean: <application android:debuggable="false">
  - id: android-cleartext-traffic
    weakness: cleartext
    languages: xml
    keywords: [usescleartexttraffic, cleartexttrafficpermitted]
    regex: 'usesCleartextTraffic="true"|<base-config[^>]*cleartextTrafficPermitted="true"'
    match: <application android:usesCleartextTraffic="true">
    clean: <application android:usesCleartextTraffic="false">
