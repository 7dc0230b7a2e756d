# SQL drivers. A connection often arrives from elsewhere, so calls also match by name where the
# text that they take is SQL, and the file always applies.
language: javascript
types:
  mysql: [mysql2, mysql2/promise, mariadb, promise-mysql]
  sql.Connection:
    - "mysql.{createConnection,createPool,createPoolCluster}()"
    - "{mysql.{Connection,Pool,PoolConnection},pg.{Client,Pool,PoolClient},pg-pool}"
    - "sql.Connection.{getConnection,connect,promise,request}()"
    - "sql.Connection.{getConnection,connect}.param[2]"
    - "{mssql.{Request,ConnectionPool,connect},oracledb.getConnection,cassandra-driver.Client}()"
  sql.Database:
    - "{sqlite3{,.verbose}.Database,better-sqlite3,sqlite.{open,DatabaseSync},bun:sqlite.Database}()"
  pg-promise.Database: ["pg-promise()", "pg-promise.Database.{tx,task}.param[1]"]
sources:
  - {match: "sql.Connection.{query,execute}", at: "return[*][*][*]", threat: stored}
  - {match: ["sql.Connection.{query,execute}", sql.Database.all], at: "arg[-1].param[2][*][*]", threat: stored}
  - {match: "sql.Database.{get,each}", at: "arg[-1].param[2][*]", threat: stored}
  - {match: "sql.Database{,.prepare}.get", at: "return[*]", threat: stored}
  - {match: "sql.Database{,.prepare}.all", at: "return[*][*]", threat: stored}
sinks:
  - {match: "sql.Connection.{query,execute,batch,prepare}", at: ["arg[1]!", "arg[1].sql", "arg[1].text"], kind: sql}
  - {match: "sql.Database.{run,get,all,each,exec,prepare,query}", at: "arg[1]!", kind: sql}
  - {match: "pg-promise.Database.{query,none,one,oneOrNone,many,manyOrNone,any,result,multi,each,map}", at: "arg[1]!", kind: sql}
  - {match: ["postgres.unsafe", "neo4j-driver.driver.session.run"], at: "arg[1]!", kind: sql}
  - match: "*.{query,execute,exec,run,all,get,each,prepare,raw,none,one,oneOrNone,many,any,executeSql,queryAsync}"
    at: "arg[1]!"
    kind: sql
    when: {"arg[1]": '(?is)^\s*(select\s.*\bfrom|insert\s+into|update\s.*\bset|delete\s+from|(drop|alter|create)\s+table)\b'}
sanitizers:
  - match: ["{mysql,sqlstring,sql.Connection}.{escape,escapeId}", "{pg,sql.Connection}.{escapeLiteral,escapeIdentifier}", "pg-format.{ident,literal}", "pg-promise.as.*"]
    clears: [sql]
  - {match: ["sql-template-strings{,.SQL}", sql-template-tag, "slonik.sql{,.unsafe}", postgres, "@vercel/postgres.sql", mssql.query], clears: [sql]}
propagators:
  - {match: ["{mysql,sqlstring,sql.Connection}.format", pg-format], from: "arg[1]", text: true}
  - {match: "*.query"}
examples:
  - |
    const mysql = require("mysql2");
    const pool = mysql.createPool({});
    module.exports = (req, res) => {
      pool.query("SELECT * FROM users WHERE id = " + req.params.id); // flow: sql
      pool.query("SELECT * FROM users WHERE id = " + pool.escape(req.params.id)); // clean
      pool.query("SELECT * FROM users WHERE id = ?", [req.params.id], (error, rows) => {
        res.send(rows); // clean
        res.send(`<h1>${rows[0].name}</h1>`); // flow: xss
      });
      req.app.locals.db.all(`SELECT * FROM notes WHERE tag = '${req.query.tag}'`); // flow: sql
    };
