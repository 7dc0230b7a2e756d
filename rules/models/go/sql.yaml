# database/sql, sqlx and pgx.
language: go
packages: [database/sql, github.com/jmoiron/sqlx, github.com/jackc/pgx, github.com/lib/pq]
types:
  database/sql.DB:
    - "database/sql.{Tx,Conn}"
    - "database/sql.{Open,OpenDB}()"
    - "database/sql.DB.{Begin,BeginTx,Conn}()"
    - github.com/jmoiron/sqlx.DB
  database/sql.Rows: [database/sql.Row, "database/sql.{DB,Stmt}.{Query,QueryContext,QueryRow,QueryRowContext}()", "github.com/jackc/pgx.{Rows,Row}", "github.com/jackc/pgx.Conn.{Query,QueryRow}()"]
  database/sql.Stmt: ["database/sql.DB.{Prepare,PrepareContext}()"]
  github.com/jmoiron/sqlx.DB: ["github.com/jmoiron/sqlx.{Tx,Conn,Ext,ExtContext,Queryer}", "github.com/jmoiron/sqlx.{Open,Connect,MustOpen,MustConnect,NewDb}()", "github.com/jmoiron/sqlx.DB.{Beginx,BeginTxx,MustBegin}()"]
  github.com/jackc/pgx.Conn:
    - "github.com/jackc/pgx{.Tx,/pgxpool.Pool,/pgxpool.Conn}"
    - "github.com/jackc/pgx{.Connect,.ConnectConfig,/pgxpool.New,/pgxpool.NewWithConfig,/pgxpool.Connect}()"
    - "github.com/jackc/pgx.Conn.{Begin,BeginTx,Acquire}()"
sources:
  - {match: database/sql.Rows.Scan, at: "arg[*]", threat: stored}
  - {match: "github.com/jmoiron/sqlx.DB.{Get,Select}", at: "arg[1]", threat: stored}
sinks:
  - {match: ["database/sql.DB.{Exec,Query,QueryRow,Prepare}", "github.com/jmoiron/sqlx.DB.{Queryx,QueryRowx,MustExec,NamedExec,NamedQuery,Preparex,PrepareNamed}"], kind: sql}
  - match:
      - "database/sql.DB.{ExecContext,QueryContext,QueryRowContext,PrepareContext}"
      - "github.com/jmoiron/sqlx.DB.{Get,Select,QueryxContext,QueryRowxContext,MustExecContext,NamedExecContext,NamedQueryContext}"
      - "github.com/jackc/pgx.Conn.{Exec,Query,QueryRow}"
      - "*.{ExecContext,QueryContext,QueryRowContext}"
    at: "arg[2]"
    kind: sql
  - {match: ["github.com/jmoiron/sqlx.DB.{GetContext,SelectContext}", "github.com/jmoiron/sqlx.{Get,Select}", github.com/jackc/pgx.Conn.Prepare], at: "arg[3]", kind: sql}
  # Through an interface of the tree's own, the text shows what the call is.
  - {match: &unnamed "*.{Exec,Query,QueryRow}", kind: sql, when: {"arg[1]": &statement '(?i)^\s*(select|insert|update|delete|with)\s'}}
  - {match: *unnamed, at: "arg[2]", kind: sql, when: {"arg[2]": *statement}}
  - {match: github.com/jackc/pgx.Batch.Queue, kind: sql}
sanitizers:
  - {match: ["github.com/lib/pq.{QuoteIdentifier,QuoteLiteral}", github.com/jackc/pgx.Identifier.Sanitize], clears: [sql]}
propagators:
  - {match: "database/sql.Stmt.{Exec,ExecContext,Query,QueryContext,QueryRow,QueryRowContext}"}
  - {match: ["github.com/jmoiron/sqlx.{In,Named}", github.com/jmoiron/sqlx.DB.Rebind], from: "arg[1]"}
examples:
  - |
    package main
    import ("database/sql"; "net/http"; "github.com/jackc/pgx/v5/pgxpool"; "github.com/jmoiron/sqlx")
    type store struct{ db *sql.DB; x *sqlx.DB; pool *pgxpool.Pool }
    func (s *store) find(w http.ResponseWriter, r *http.Request) {
      name := r.FormValue("name")
      s.db.Query("SELECT * FROM people WHERE name = '" + name + "'") // flow: sql
      s.db.Query("SELECT * FROM people WHERE name = $1", name) // clean
      var people []string
      s.x.Select(&people, "SELECT name FROM people ORDER BY "+name) // flow: sql
      s.pool.Exec(r.Context(), "DELETE FROM "+name) // flow: sql
    }
