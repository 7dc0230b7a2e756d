language: python
packages: [sqlite3, aiosqlite, psycopg2, psycopg, aiopg, asyncpg, pymysql, MySQLdb, mysql, aiomysql, pyodbc, pymssql, cx_Oracle, oracledb, duckdb, flask_mysqldb, pandas, peewee, databases]
types:
  dbapi.Connection:
    - "{sqlite3,aiosqlite,psycopg2,psycopg,aiopg,asyncpg,pymysql,MySQLdb,mysql.connector,aiomysql,pyodbc,pymssql,cx_Oracle,oracledb,duckdb}.connect()"
    - "{sqlite3,aiosqlite,psycopg,aiopg,aiopg.connection,asyncpg,psycopg2.extensions}.{Connection,connection}"
    - "{asyncpg,aiopg,aiomysql}.create_pool{(),().acquire()}"
    - flask_mysqldb.MySQL.connection
    - databases.Database
  dbapi.Cursor: ["dbapi.Connection.{cursor,execute}()", sqlite3.Cursor, "dbapi.Cursor.execute()"]
sources:
  - {match: ["dbapi.Cursor.{fetchone,fetchall,fetchmany}", "dbapi.Connection.{fetch,fetchrow,fetchval,fetch_all,fetch_one}"], threat: stored}
  - {match: "*.{fetchone,fetchall,fetchmany}", threat: stored}
sinks:
  - match:
      - "dbapi.{Cursor,Connection}.{execute,executemany,executescript}"
      - "dbapi.Connection.{fetch,fetchrow,fetchval,fetch_all,fetch_one,sql,query}"
      - "pandas.{read_sql,read_sql_query}"
      - "{peewee.SQL,psycopg2.sql.SQL,psycopg.sql.SQL}"
    at: "arg[1,sql,query,operation]"
    kind: sql
sanitizers:
  - {match: ["{psycopg2,psycopg}.sql.{Identifier,Literal}", "{pymysql,pymysql.converters,MySQLdb}.escape_string", "dbapi.Connection.{escape,escape_string}", dbapi.Cursor.mogrify], clears: [sql]}
examples:
  - |
    import sqlite3
    cursor = sqlite3.connect("shop.db").cursor()
    cursor.execute("SELECT * FROM items WHERE name = '%s'" % input())  # flow: sql
    cursor.execute("SELECT * FROM items WHERE id = %d" % input())  # clean
    cursor.execute("SELECT * FROM items WHERE name = ?", [input()])  # clean
