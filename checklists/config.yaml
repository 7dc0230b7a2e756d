domain: config
languages: [config, json]
checklist:
  - id: config.secrets
    title: No credential is committed
    look_for: >-
      Read each secret that the scan found, and the environment and key files. Ask whether it was
      ever live.
    why: Everyone with a clone has it, and deleting it leaves it in the history.
    good: Secrets come from a vault or the environment. Any that was committed has been replaced.
    cwe: 798
    asvs: 13.3.1
    evidence:
      rules: ['secret-*']
      cwes: [259, 321]
      files: ['.env', '.env.*', '*.pem', '*.key', 'id_rsa', 'id_ed25519', '*.tfvars']
      regex:
        - '(password|secret|api_?key|token)["'']?\s*[:=]\s*["'']?[\w+/-]{4}'
    example:
      .env: DATABASE_HOST=db

  - id: config.defaults
    title: No default account or password survives
    look_for: Look at seed data, Compose files and fallbacks for accounts with well-known passwords.
    why: They are the first thing that an attacker tries.
    good: >-
      The first account's password is generated or asked for, and a missing secret stops the start.
    cwe: 1392
    asvs: 6.3.2
    evidence:
      languages: [config, json, sql, shell]
      regex:
        - '(password|passwd|pwd|secret)\w*["'']?\s*[:=]-?\s*["'']?(admin|root|password|postgres|changeme|secret|guest|123456)|ALLOW_EMPTY_PASSWORD|AUTH_METHOD\W+trust|insert into \W?(users?|accounts?|admins?)\b'
    example:
      compose.yml: 'POSTGRES_PASSWORD: postgres'

  - id: config.debug
    title: Production runs with debugging off
    look_for: Follow debug flags, log levels and debugger ports to the values that production uses.
    why: Debug modes reveal internals, and a debugger's port runs any code.
    good: Production values are the defaults, and development overrides them.
    cwe: 489
    asvs: 13.4.2
    evidence:
      regex:
        - 'debug["'']?\s*[:= ]\s*["'']?(true|1|on)\b|_ENV["'']?\s*[:= ]\s*["'']?dev|--inspect|jdwp|level\S*\s*[:=]\s*["'']?(debug|trace)'
    example:
      app.ini: debug = true

  - id: config.transport
    title: Connections are encrypted
    look_for: >-
      Look for plain schemes and disabled TLS on links to databases, queues and other services.
    why: Credentials and data cross networks that other workloads share.
    good: Every connection that leaves the host uses verified TLS, and HTTP only redirects.
    cwe: 319
    asvs: 12.3.1
    evidence:
      cwes: [295]
      regex:
        - 'sslmode=(disable|allow|prefer)|(use_?ssl|\bssl|\btls)(\.enabled)?["'']?\s*[:=]\s*["'']?(false|off)|listen\s+80\b|(url|uri|endpoint|host)["'']?\s*[:=]\s*["'']?(http|ftp|ldap|amqp|redis)://'
      unless: 'localhost|127\.0\.0\.1'
    example:
      app.yml: 'url: postgres://db/shop?sslmode=disable'

  - id: config.tls-versions
    title: Only current TLS versions and ciphers are offered
    look_for: Read the protocol and cipher lists of each server and load balancer.
    why: Old versions and ciphers have practical attacks.
    good: TLS 1.2 and 1.3 only, with forward-secret AEAD ciphers.
    cwe: 326
    asvs: 12.1.1
    evidence:
      cwes: [327]
      regex:
        - 'ssl_?(protocols?|ciphers|policy)|SSLCipherSuite|min\w*_(tls|protocol)_version|enabled-protocols|TLSv1'
    example:
      nginx.conf: ssl_protocols TLSv1 TLSv1.2;

  - id: config.headers
    title: Browsers are sent security headers
    look_for: >-
      Find where HSTS, the content security policy, `nosniff` and the framing rule are set. In
      nginx, an inner `add_header` drops the outer ones.
    why: They limit what an injected script, a hostile frame or a downgrade can do.
    good: One place sets them all, on error pages too.
    cwe: 693
    asvs: 3.4.3
    evidence:
      rules: ['!gitlab-*']
      cwes: [1021, 614, 1004]
      languages: [config, json, python, javascript, java, go, php]
      regex:
        - 'Strict-Transport-Security|Content-Security-Policy|X-Frame-Options|X-Content-Type-Options|SECURE_HSTS|add_header'
    example:
      nginx.conf: add_header X-Frame-Options DENY;

  - id: config.web-server
    title: The web server publishes only what it should
    look_for: >-
      Read roots, aliases and listings. An nginx `alias` under a location with no final slash allows
      `..`.
    why: Listings, dotfiles and backups give away source and secrets.
    good: The root holds public files only, with listings off and dotfiles refused.
    cwe: 548
    asvs: 13.4.3
    evidence:
      cwes: [22, 552, 113, 348, 918, 942]
      regex:
        - 'autoindex\s+on|Options\s.*Indexes|^\s*(alias|root|DocumentRoot)\s+["/]|proxy_pass.*\$|server_tokens'
    example:
      nginx.conf: autoindex on;

  - id: config.ports
    title: Internal services are not reachable from outside
    look_for: >-
      Read published ports, listening addresses and firewall rules. A port that Docker publishes
      bypasses many host firewalls.
    why: Databases and caches often have weak passwords, or none.
    good: Only the front door is published. The rest is on a private network or loopback.
    cwe: 668
    asvs: 13.2.1
    evidence:
      rules: ['!actions-*']
      cwes: [284]
      regex:
        - '0\.0\.0\.0/0|::/0|\d:(5432|3306|6379|27017|9200|11211|5672|2375)\b|publicly_accessible|type:\s*(NodePort|LoadBalancer)'
        - '^\s*ports:|0\.0\.0\.0'
    example:
      compose.yml: 'ports: ["5432:5432"]'

  - id: config.container-user
    title: Containers do not run as root
    look_for: Check the last `USER` of each image's final stage. With none, it is usually root.
    why: A flaw in the application then owns the container, and is one step from the host.
    good: A numeric, unprivileged user, enforced by `runAsNonRoot`.
    cwe: 250
    asvs: 13.2.2
    evidence:
      rules: ['!compose-*', '!k8s-host-*', '!k8s-privilege-*', '!*privileged*']
      languages: [dockerfile, yaml]
      regex:
        - '^USER\s|runAs(User|NonRoot)|^\s*user:\s*["'']?(root|0)|^(CMD|ENTRYPOINT)\s'
    example:
      Dockerfile: USER root

  - id: config.container-privileges
    title: Containers have no hold on the host
    look_for: Look for privileged mode, added capabilities, host namespaces and host mounts.
    why: Any of them, and above all the Docker socket, makes a break-out simple.
    good: >-
      All capabilities are dropped, the root file system is read-only, and nothing of the host is
      mounted.
    cwe: 269
    asvs: 15.2.5
    evidence:
      rules: ['!*-user', '!*-role', '!*-admin', '!actions-*']
      cwes: [250]
      regex:
        - 'privileged\W+true|docker\.sock|host(Network|PID|IPC|Path)|cap_add|SYS_ADMIN|allowPrivilegeEscalation|network_mode\W+host|unconfined'
    example:
      pod.yaml: 'privileged: true'

  - id: config.image-content
    title: Images hold no secrets or history
    look_for: >-
      See what `COPY .` brings in, and which build arguments are secrets. A deleted file stays in
      its layer.
    why: Whoever can pull the image can read every layer.
    good: A `.dockerignore` leaves out `.git` and `.env`, and secrets use build mounts.
    cwe: 538
    asvs: 13.4.1
    evidence:
      languages: [dockerfile]
      files: ['.dockerignore']
      regex:
        - '^(COPY|ADD)\s+(--\S+\s+)*\./?\s|^(ARG|ENV)\s+\w*(secret|token|password|key)'
    example:
      Dockerfile: COPY . /app

  - id: config.cloud-access
    title: Cloud and cluster roles grant the least that works
    look_for: Look for wildcards in actions, resources and principals, and for administrator roles.
    why: One stolen workload credential then controls the account.
    good: Each workload has its own role, with named actions on named resources.
    cwe: 732
    asvs: 13.2.2
    evidence:
      rules: [k8s-cluster-admin, k8s-wildcard-role, 'terraform-metadata-*']
      regex:
        - '(actions?|resources?|principals?|verbs|identifiers)"?\s*[:=]\s*\[?\s*["''](\w+:)?\*|cluster-admin|AdministratorAccess|roles/(owner|editor)'
    example:
      main.tf: actions = ["*"]

  - id: config.storage
    title: Stored data is private and encrypted
    look_for: >-
      Read the access and encryption settings of buckets, disks, databases and their backups.
    why: A public bucket or snapshot leaks everything with no attack at all.
    good: Public access is blocked for the account, and encryption uses managed keys.
    cwe: 311
    asvs: 14.2.4
    evidence:
      regex:
        - 'public-read|"allUsers"|block_public_\w+|encrypted\s*=|resource\s+"\w+_(s3_bucket|storage_bucket|storage_account|db_instance)"'
    example:
      main.tf: acl = "public-read"

  - id: config.resources
    title: Workloads and requests have limits
    look_for: Check memory and CPU limits, and the largest request that the proxy accepts.
    why: One runaway request can starve everything on the node.
    good: Each container has limits, and the proxy caps body size and request rate.
    cwe: 770
    asvs: 15.2.2
    evidence:
      regex:
        - 'kind:\s*(Deployment|StatefulSet|DaemonSet)|mem_limit|client_max_body_size|limit_req|LimitRequestBody|max-(file|request)-size'
    example:
      nginx.conf: client_max_body_size 0;

  - id: config.service-logins
    title: Internal services ask who is calling
    look_for: Read the authentication settings of caches, databases, brokers, dashboards and SSH.
    why: One request forged from inside the network is enough to use a service that trusts it.
    good: Each service has its own credentials for each client, and anonymous access is off.
    cwe: 306
    asvs: 13.2.1
    evidence:
      cwes: [1391]
      regex:
        - 'protected-mode\s+no|requirepass|anonymous[._-]?(auth|access|enable)|(security|auth)\.enabled\W+false|PermitRootLogin|PasswordAuthentication|image:\s*\S*(redis|mongo|memcached|elasticsearch|rabbitmq)'
    example:
      redis.conf: protected-mode no
