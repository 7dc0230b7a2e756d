languages: terraform
rules:
  - id: terraform-open-admin-port
    weakness: exposed
    title: Administrative port open to the internet
    multiline: true
    keywords: ["0.0.0.0/0", "::/0"]
    regex: '(?:\bingress\s*\{|\btype\s*=\s*"ingress"|_ingress_rule"[^{\n]*\{)(?=[^}]{0,1000}from_port\s*=\s*(?:0|22|3389|3306|5432|1433|6379|27017|9200|2375)\b)[^}]{0,1000}"(?:0\.0\.0\.0|::)/0"'
    match: "ingress {\n from_port = 22\n cidr_blocks = [\"0.0.0.0/0\"]\n}"
    clean: "ingress {\n from_port = 443\n cidr_blocks = [\"0.0.0.0/0\"]\n}"
  - id: terraform-open-firewall
    weakness: exposed
    title: Firewall rule open to the internet
    keywords: [source_ranges, source_address_prefix, start_ip_address]
    regex: 'source_ranges\s*=\s*\[[^\]]*"0\.0\.0\.0/0"|source_address_prefix\s*=\s*"(?:\*|Internet|0\.0\.0\.0/0)"'
    nearby: '"(?:22|3389|3306|5432|1433|all)"'
    unless_nearby: '"Deny"'
    match: "ports = [\"22\"]\nsource_ranges = [\"0.0.0.0/0\"]"
    clean: "ports = [\"443\"]\nsource_ranges = [\"0.0.0.0/0\"]"
  - id: terraform-public-bucket
    weakness: exposed
    title: Public storage bucket
    keywords: [public-read, authenticated-read, container_access_type]
    regex: '\bacl\s*=\s*"(?:public-read(?:-write)?|authenticated-read)"|container_access_type\s*=\s*"(?:blob|container)"'
    match: acl = "public-read"
    clean: acl = "private"
  - id: terraform-public-access-block-off
    weakness: exposed
    title: Bucket's public access block off
    severity: medium
    keywords: [block_public_, restrict_public_buckets]
    regex: '\bblock_public_(?:acls|policy)\s*=\s*false'
    match: block_public_acls = false
    clean: block_public_acls = true
  - id: terraform-public-database
    weakness: exposed
    title: Database with a public address
    keywords: publicly_accessible
    regex: '\bpublicly_accessible\s*=\s*true'
    match: publicly_accessible = true
    clean: publicly_accessible = false
  - id: terraform-any-principal
    weakness: exposed
    title: Policy grants access to everyone
    languages: [terraform, json, yaml]
    keywords: [principal, identifiers, allusers, allauthenticatedusers]
    regex: '\bPrincipal"?\s*[:=]\s*(?:\{\s*"?AWS"?\s*[:=]\s*)?["'']\*["'']|identifiers\s*=\s*\["\*"\]|members?\s*=.*"all(?:Authenticated)?Users"'
    unless_nearby: (?i)deny|condition
    match: 'Principal = "*"'
    clean: "Effect = \"Deny\"\nPrincipal = \"*\""
  - id: terraform-any-action
    weakness: broad-grant
    severity: high
    languages: [terraform, json, yaml]
    keywords: ['"*"', "'*'", '"*:*"', administratoraccess, roles/owner]
    regex: '\b(?:Action"?\s*[:=]|actions\s*=)\s*\[?\s*["'']\*(?::\*)?["'']|policy/AdministratorAccess"|role\s*=\s*"roles/owner"'
    unless_nearby: (?i)deny
    match: actions = ["*"]
    clean: actions = ["s3:GetObject"]
  - id: terraform-unencrypted-storage
    weakness: unencrypted
    keywords: [encrypted, encryption_enabled]
    regex: '\b(?:(?:storage_)?encrypted|at_rest_encryption_enabled)\s*=\s*false'
    match: storage_encrypted = false
    clean: storage_encrypted = true
  - id: terraform-cleartext-traffic
    weakness: cleartext
    keywords: [https_only, https_traffic_only, transit_encryption, allow-all, enforce_https, ssl_enforcement]
    regex: '\b(?:https_only|\w*https_traffic_only\w*|transit_encryption_enabled|enforce_https|ssl_enforcement_enabled)\s*=\s*false|viewer_protocol_policy\s*=\s*"allow-all"'
    match: https_only = false
    clean: https_only = true
  - id: terraform-old-tls
    weakness: old-tls
    keywords: [tls_version, minimum_protocol_version, ssl_policy]
    regex: '(?:tls_version|minimum_protocol_version)\s*=\s*"(?:TLS1_[01]|1\.[01]|TLSv1|TLSv1_2016|TLSv1\.1_2016|SSLv3)"|ssl_policy\s*=\s*"ELBSecurityPolicy-(?:201[56]|TLS-1-[01])'
    match: min_tls_version = "TLS1_0"
    clean: min_tls_version = "TLS1_2"
  - id: terraform-metadata-v1
    title: Instance metadata without a session token
    cwe: 1188
    severity: medium
    reason: A request forgery flaw on the instance can read its role's credentials.
    fix: Set http_tokens to "required".
    keywords: http_tokens
    regex: '\bhttp_tokens\s*=\s*"optional"'
    match: http_tokens = "optional"
    clean: http_tokens = "required"
  - id: terraform-audit-log-off
    title: Audit logging off
    cwe: 778
    severity: low
    reason: An intrusion leaves no trustworthy record.
    fix: Turn logging and log validation on.
    keywords: [enable_logging, enable_log_file_validation]
    regex: '\benable_(?:logging|log_file_validation)\s*=\s*false'
    match: enable_logging = false
    clean: enable_logging = true
  - id: terraform-legacy-authorisation
    weakness: broad-grant
    title: Cluster without role-based access control
    fix: Use RBAC.
    keywords: [enable_legacy_abac, role_based_access_control_enabled]
    regex: 'enable_legacy_abac\s*=\s*true|role_based_access_control_enabled\s*=\s*false'
    match: enable_legacy_abac = true
    clean: enable_legacy_abac = false
