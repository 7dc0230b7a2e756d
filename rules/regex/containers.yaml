languages: yaml
rules:
  - id: docker-root-user
    weakness: root
    languages: dockerfile
    multiline: true
    keywords: [user root, user 0]
    regex: '^USER (?:root|0)\b(?![\s\S]*^(?:USER|FROM) )'
    match: "FROM debian:12\nUSER root\nCMD [\"app\"]"
    clean: "USER root\nRUN make\nUSER app"
  - id: docker-no-user
    weakness: root
    confidence: low
    fix: Add a USER instruction.
    languages: dockerfile
    multiline: true
    keywords: expose
    regex: '^(?:CMD|ENTRYPOINT)\b(?![\s\S]*^(?:CMD|ENTRYPOINT|FROM)\b)'
    unless_file: '^USER |nonroot|unprivileged|gosu|su-exec|^FROM \S*(?:nginx|httpd|apache|postgres|mysql|redis)'
    match: "FROM debian:12\nEXPOSE 80\nCMD [\"app\"]"
    clean: "FROM debian:12\nEXPOSE 80\nUSER app\nCMD [\"app\"]"
  - id: docker-latest-image
    weakness: unpinned
    severity: info
    languages: dockerfile
    keywords: ":latest"
    regex: '^FROM\s+(?:--\S+\s+)?\S+:latest(?!\S)'
    match: FROM debian:latest
    clean: FROM debian:12
  - id: docker-add-url
    weakness: unverified-download
    severity: low
    languages: dockerfile
    keywords: add http
    regex: '^ADD\s+https?://'
    match: ADD https://shop.test/tool.tgz /opt/
    clean: ADD --checksum=sha256:ab https://shop.test/tool.tgz /opt/
  - id: docker-secret-file-copied
    title: Secret file copied into an image
    cwe: 538
    severity: medium
    reason: The file stays in its layer, where anyone who pulls the image can read it.
    fix: Use RUN --mount=type=secret, or supply the file when the container starts.
    languages: dockerfile
    keywords: [id_rsa, id_ed25519, .env, .npmrc, .netrc, .aws]
    regex: '^(?:COPY|ADD)\s[^\n]*?(?<=[\s/])(?:id_rsa|id_ed25519|\.env|\.netrc|\.aws)\s'
    match: COPY .env /app/
    clean: COPY .env.example /app/
  - id: docker-password-set
    weakness: default-credential
    title: Account password fixed in an image
    fix: Leave the account locked, or set its password when the container starts.
    languages: dockerfile
    keywords: chpasswd
    regex: 'echo\s+["'']?\w+:[^\s$]+\s*\|\s*chpasswd'
    match: RUN echo 'root:root' | chpasswd
    clean: RUN echo "app:$PASSWORD" | chpasswd
  - id: container-privileged
    weakness: privileged
    confidence: high
    fix: Drop the setting, and add only the capabilities that the process needs.
    keywords: privileged
    regex: '^[\s-]*privileged:\s*["'']?true'
    match: "    privileged: true"
    clean: "    privileged: false"
  - id: container-runtime-socket
    weakness: privileged
    title: Container runtime's socket mounted
    fix: Remove the mount, or put a filtering proxy in front of the socket.
    keywords: [docker.sock, containerd.sock]
    regex: '^\s*(?:-|path:|source:)\s*["'']?(?:/var)?/run/(?:docker|containerd/containerd)\.sock'
    match: "      - /var/run/docker.sock:/var/run/docker.sock"
    clean: "      # - /var/run/docker.sock:/var/run/docker.sock"
  - id: container-dangerous-capability
    weakness: privileged
    title: Dangerous capability added
    fix: Remove the capability.
    multiline: true
    keywords: [cap_add, "add:"]
    regex: '\b(?:cap_)?add:\s*(?:\[[^\]]{0,200}?|(?:-\s*\S+\s+){0,20}?-\s*)["'']?(?:CAP_)?(?:ALL|SYS_ADMIN|SYS_MODULE|SYS_PTRACE|DAC_READ_SEARCH)\b'
    match: "cap_add:\n  - SYS_ADMIN"
    clean: "cap_add:\n  - NET_BIND_SERVICE\ncap_drop:\n  - ALL"
  - id: container-unconfined
    weakness: privileged
    title: Container not confined
    severity: medium
    fix: Use the runtime's default profile.
    keywords: unconfined
    regex: '(?:seccomp|apparmor)[:=]\s*unconfined|^\s*type:\s*Unconfined'
    match: "  - seccomp:unconfined"
    clean: "  type: RuntimeDefault"
  - id: compose-host-namespace
    weakness: privileged
    title: Container shares a host namespace
    severity: medium
    fix: Give the container its own namespace.
    keywords: [network_mode, "pid:", "ipc:", userns_mode]
    regex: '^\s+(?:network_mode|pid|ipc|userns_mode):\s*["'']?host\b'
    match: "    network_mode: host"
    clean: "    network_mode: bridge"
  - id: compose-host-root-mounted
    weakness: privileged
    title: Host's system folder mounted
    fix: Mount only the folder that the service needs, read-only.
    keywords: ["- /:", "- /etc:", "- /root:", '- "/:']
    regex: '^\s*-\s*"?/(?:etc|root)?:/'
    match: "      - /:/host"
    clean: "      - /etc/shop:/config"
  - id: compose-database-published
    weakness: exposed
    title: Database port published on every interface
    severity: low
    reason: Docker publishes the port past the host's firewall, so the network can reach the database.
    fix: Bind it to 127.0.0.1, or do not publish it.
    keywords: [":5432", ":3306", ":6379", ":27017", ":9200", ":11211", ":1433"]
    regex: '^\s*-\s*["'']?(?:0\.0\.0\.0:)?\d+:(?:5432|3306|6379|27017|9200|11211|1433)\b'
    paths: ["*compose*.y*ml", "!*dev*", "!*test*", "!**/.devcontainer/**"]
    match: '      - "5432:5432"'
    clean: '      - "127.0.0.1:5432:5432"'
  - id: container-database-no-password
    weakness: no-authentication
    languages: config
    keywords: [allow_empty_password, host_auth_method, xpack.security.enabled]
    regex: '(?:ALLOW_EMPTY_PASSWORD\W{1,4}(?i:yes|true|1)|POSTGRES_HOST_AUTH_METHOD\W{1,4}trust|xpack\.security\.enabled\W{1,4}false)\b'
    paths: ["*", "!.github/**", "!.gitlab-ci.yml", "!.circleci/**", "!**/.devcontainer/**"]
    match: "POSTGRES_HOST_AUTH_METHOD: trust"
    clean: "POSTGRES_HOST_AUTH_METHOD: scram-sha-256"
  - id: k8s-host-namespace
    weakness: privileged
    title: Pod shares a host namespace
    fix: Remove the setting.
    keywords: [hostnetwork, hostpid, hostipc]
    regex: '^\s*host(?:Network|PID|IPC):\s*true'
    match: "  hostPID: true"
    clean: "  hostPID: false"
  - id: k8s-host-path
    weakness: privileged
    title: Node's system folder mounted
    fix: Use a volume type that does not expose the node.
    multiline: true
    keywords: hostpath
    regex: 'hostPath:\s+path:\s*["'']?/(?:etc|root|proc|var|var/run|var/lib/kubelet)?/?["'']?\s*$'
    match: "hostPath:\n  path: /"
    clean: "hostPath:\n  path: /srv/shop"
  - id: k8s-privilege-escalation
    weakness: privileged
    title: Privilege escalation allowed
    severity: medium
    reason: A setuid program in the image can give the process more rights than it started with.
    fix: Set allowPrivilegeEscalation to false.
    keywords: allowprivilegeescalation
    regex: '^\s*allowPrivilegeEscalation:\s*true'
    match: "allowPrivilegeEscalation: true"
    clean: "allowPrivilegeEscalation: false"
  - id: k8s-root-user
    weakness: root
    keywords: [runasuser, runasnonroot]
    regex: '^\s*(?:runAsUser:\s*0\b|runAsNonRoot:\s*false)'
    match: "runAsUser: 0"
    clean: "runAsUser: 1000"
  - id: k8s-cluster-admin
    weakness: broad-grant
    title: Binding to cluster-admin
    severity: high
    keywords: cluster-admin
    regex: '^\s*name:\s*["'']?cluster-admin["'']?\s*$'
    nearby: roleRef
    match: "roleRef:\n  name: cluster-admin"
    clean: "roleRef:\n  name: view"
  - id: k8s-wildcard-role
    weakness: broad-grant
    multiline: true
    keywords: "verbs:"
    regex: '\b(?:verbs|resources):\s*(?:\[\s*|-\s*)["'']\*["'']'
    requires: 'kind:\s*(?:Cluster)?Role\b'
    match: "kind: Role\nrules:\n- verbs: [\"*\"]"
    clean: "kind: Role\nrules:\n- verbs: [get]"
  - id: k8s-anonymous-access
    weakness: no-authentication
    keywords: ["system:anonymous", "system:unauthenticated", --anonymous-auth, =alwaysallow]
    regex: 'name:\s*["'']?system:(?:anonymous|unauthenticated)|--anonymous-auth=true|--authorization-mode=AlwaysAllow'
    match: "  name: system:anonymous"
    clean: "  - --anonymous-auth=false"
  - id: k8s-tls-verify-off
    weakness: tls-verification
    severity: medium
    keywords: [insecure-skip-tls-verify, insecureskip, insecure_skip_verify]
    regex: '(?:insecure-skip-tls-verify|insecureSkip(?:TLS)?Verify|insecure_skip_verify):\s*true'
    match: "insecure-skip-tls-verify: true"
    clean: "insecure-skip-tls-verify: false"
