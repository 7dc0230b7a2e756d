# PDO, mysqli and the other database extensions.
language: php
kinds:
  sql-unquoted:
    title: SQL injection through an escaped value with no quotes
    cwe: 89
    severity: high
    threats: [remote]
    characters: " ("
    fixed_by: '[''"`][^''"`\s]*$'
    reason: Escaping protects only text between quotes. Outside them, a value can add to the statement with no quote of its own.
    fix: Pass the value as a bound parameter, or convert it to a number.
types:
  PDOStatement: ["PDO.{query,prepare}()"]
  mysqli: ["mysqli_connect()", "mysqli_init()"]
  mysqli_result: ["mysqli.{query,execute_query}()", "mysqli_query()", "mysqli.prepare.get_result()"]
sources:
  - match: ["{mysqli,mysql}_fetch_{assoc,array,row,object}", "pg_fetch_{assoc,array,row,object}", sqlsrv_fetch_array, "oci_fetch_{assoc,array}", PDOStatement.fetch, "{mysqli_result,*}.fetch_{assoc,array,row,object}", "*.fetchArray"]
    at: "return[*]"
    threat: stored
  - {match: [mysqli_fetch_all, pg_fetch_all, PDOStatement.fetchAll, mysqli_result.fetch_all], at: "return[*][*]", threat: stored}
sinks:
  - {match: &first ["PDO.{query,exec,prepare}", "mysqli.{query,multi_query,real_query,prepare,execute_query}", "SQLite3.{query,exec,prepare,querySingle}", "mysql_{query,unbuffered_query}", mssql_query], at: "arg[1,query]!", kind: sql}
  - {match: &second ["mysqli_{query,multi_query,real_query,prepare,execute_query}", "sqlsrv_{query,prepare}", "odbc_{exec,prepare}", oci_parse, db2_exec, sqlite_query, pg_send_query], at: "arg[2]!", kind: sql}
  - {match: [pg_query, pg_prepare], at: "arg[-1]!", kind: sql}
  - {match: pg_query_params, at: "arg[*]!", kind: sql}
  - match: "*.{query,exec,execute,prepare,querySingle,multi_query,rawQuery,executeQuery,Execute,get_results,get_row,get_var}"
    at: "arg[1]!"
    kind: sql
    when: {"arg[1]": '(?is)^\s*(select\s.*\bfrom|insert\s+into|replace\s+into|update\s.*\bset|delete\s+from|(drop|alter|create)\s+table)\b'}
  - {match: *first, at: "arg[1]!", kind: sql-unquoted}
  - {match: *second, at: "arg[2]!", kind: sql-unquoted}
sanitizers:
  - match: ["mysqli_{real_,}escape_string", "mysqli.{real_,}escape_string", "mysql_{real_,}escape_string", pg_escape_string, SQLite3.escapeString, addslashes]
    clears: [sql]
  - {match: ["pg_escape_{literal,identifier}", PDO.quote], clears: [sql, sql-unquoted]}
propagators:
  - {match: "{PDOStatement,*}.{bindParam,bindValue,bind_param,execute}"}
  - {match: ["mysqli_stmt_{bind_param,execute}", pg_execute]}
examples:
  - |
    <?php
    $db = new PDO('sqlite::memory:');
    $db->query("SELECT * FROM users WHERE name = '{$_GET['name']}'"); // flow: sql
    $found = $db->prepare('SELECT * FROM users WHERE name = ?');
    $found->execute([$_GET['name']]); // clean
    echo $found->fetch()['name']; // flow: xss
    $link = mysqli_connect();
    $id = mysqli_real_escape_string($link, $_GET['id']);
    mysqli_query($link, "SELECT * FROM users WHERE id = '$id'"); // clean
    mysqli_query($link, "SELECT * FROM users WHERE id = $id"); // flow: sql-unquoted
