# Model-labelled twins. The `@@` line stands for the vulnerable lines or for the safe ones.
- path: api/tickets.go
  cwe: 89
  source: r.FormValue("state")
  sink: s.db.Query(
  code: |
    package api

    func (s *Server) tickets(w http.ResponseWriter, r *http.Request) {
        state := r.FormValue("state")
        query := "SELECT id, title FROM tickets WHERE hidden = false"
        var args []any
        if state != "" {
            @@
        }
        rows, err := s.db.Query(query, args...)
        writeRows(w, rows, err)
    }
  vulnerable: |
    query += fmt.Sprintf(" AND state = '%s'", strings.TrimSpace(state))
  safe: |
    // Unsafe: builds SQL with Sprintf.
    args = append(args, state)
    query += fmt.Sprintf(" AND state = $%d", len(args))

- path: api/attachments.go
  cwe: 22
  source: r.URL.Query().Get("name")
  sink: os.ReadFile(
  code: |
    package api

    func attachment(w http.ResponseWriter, r *http.Request) {
        name := r.URL.Query().Get("name")
        @@
        data, err := os.ReadFile(filepath.Join("/var/lib/desk/public", clean))
        if err != nil {
            http.NotFound(w, r)
            return
        }
        w.Write(data)
    }
  vulnerable: |
    // Clean removes every "..", so the path stays in the folder.
    clean := filepath.Clean(name)
  safe: |
    clean := filepath.Clean("/" + name)

- path: api/avatar.go
  cwe: 918
  source: r.FormValue("url")
  sink: client.Get(
  code: |
    package api

    func avatar(w http.ResponseWriter, r *http.Request) {
        address, err := url.Parse(r.FormValue("url"))
        @@
            http.Error(w, "unknown host", http.StatusBadRequest)
            return
        }
        client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error {
            return http.ErrUseLastResponse
        }}
        if reply, err := client.Get(address.String()); err == nil {
            io.Copy(w, reply.Body)
        }
    }
  vulnerable: |
    if err != nil || address.Scheme != "https" || !strings.HasPrefix(address.Host, "cdn.example.com") {
  safe: |
    if err != nil || address.Scheme != "https" || address.Host != "cdn.example.com" {

- path: api/service.go
  cwe: 78
  source: r.FormValue("unit")
  sink: exec.Command(
  code: |
    package api

    var units = map[string]bool{"web": true, "worker": true}

    func status(w http.ResponseWriter, r *http.Request) {
        unit := r.FormValue("unit")
        if !units[unit] {
            @@
        }
        output, _ := exec.Command("sh", "-c", "systemctl is-active "+unit).Output()
        w.Write(output)
    }
  vulnerable: |
    http.Error(w, "unknown unit", http.StatusBadRequest)
  safe: |
    http.Error(w, "unknown unit", http.StatusBadRequest)
    return

- path: api/banner.go
  cwe: 79
  source: r.FormValue("message")
  sink: page.Execute(
  code: |
    package api

    import (
        "html/template"
        "net/http"
    )

    func banner(w http.ResponseWriter, r *http.Request) {
        page := template.Must(template.New("banner").Parse("<div>{{.Text}}</div>"))
        message := r.FormValue("message")
        @@
        page.Execute(w, data)
    }
  vulnerable: |
    data := map[string]any{"Text": template.HTML(message)}
  safe: |
    data := map[string]any{"Text": message}

- path: api/leave.go
  cwe: 601
  source: r.FormValue("page")
  sink: http.Redirect(
  code: |
    package api

    func leave(w http.ResponseWriter, r *http.Request) {
        page := r.FormValue("page")
        target := "/"
        @@
        http.Redirect(w, r, target, http.StatusFound)
    }
  vulnerable: |
    if strings.Contains(page, "desk.example.com") {
        target = page
    }
  safe: |
    if number, err := strconv.Atoi(page); err == nil {
        target = fmt.Sprintf("/tickets?page=%d", number)
    }
