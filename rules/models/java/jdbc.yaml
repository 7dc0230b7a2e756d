# JDBC, and the libraries that wrap it.
language: java
packages: [java.sql, javax.sql, org.springframework.jdbc, org.springframework.r2dbc, org.jooq, org.jdbi, org.apache.commons.dbutils, io.r2dbc]
types:
  java.sql.Connection: ["{java.sql.DriverManager,javax.sql.DataSource}.getConnection()"]
  java.sql.Statement: ["java.sql.{PreparedStatement,CallableStatement}", "java.sql.Connection.{createStatement,prepareStatement,prepareCall}()"]
  java.sql.ResultSet: ["java.sql.Statement.{executeQuery,getResultSet}()", org.springframework.jdbc.support.rowset.SqlRowSet]
  org.springframework.jdbc.core.JdbcOperations:
    - "org.springframework.jdbc.core.{JdbcTemplate,namedparam.NamedParameterJdbcTemplate,namedparam.NamedParameterJdbcOperations}"
    - "org.springframework.jdbc.core.support.JdbcDaoSupport.getJdbcTemplate()"
sources:
  - {match: "java.sql.ResultSet.{getString,getNString,getObject,getBytes,getBinaryStream}", threat: stored}
sinks:
  - {match: "java.sql.Statement.{execute,executeQuery,executeUpdate,executeLargeUpdate,addBatch}", kind: sql}
  - {match: "java.sql.Connection.{prepareStatement,prepareCall,nativeSQL}", kind: sql}
  - {match: "*.{executeQuery,executeUpdate,prepareStatement,prepareCall,queryForList,queryForObject,queryForMap,queryForRowSet}", kind: sql}
  - {match: "*.{query,update,execute,createQuery}", kind: sql, when: {"arg[1]": '(?i)^\s*(select|insert|update|delete|from)\s'}}
  - {match: java.sql.DriverManager.getConnection, kind: ssrf}
  - match: "org.springframework.jdbc.core.JdbcOperations.{execute,query,queryForList,queryForMap,queryForObject,queryForRowSet,queryForStream,queryForInt,queryForLong,update,batchUpdate}"
    kind: sql
  - {match: ["org.springframework.jdbc.core.simple.JdbcClient.sql", org.springframework.r2dbc.core.DatabaseClient.sql, io.r2dbc.spi.Connection.createStatement], kind: sql}
  - {match: org.springframework.jdbc.core.PreparedStatementCreatorFactory, kind: sql}
  - {match: "org.jooq.{DSLContext,impl.DSL}.{query,resultQuery,fetch,fetchOne,execute,condition,field,table,sql}", kind: sql, when: {"arg[1]": '\w|java\.lang\.String'}, unless: {"arg[1]": 'org\.jooq'}}
  - {match: "org.jdbi.v3.core.Handle.{execute,createQuery,createUpdate,createCall,createScript,prepareBatch,select}", kind: sql}
  - {match: "org.apache.commons.dbutils.QueryRunner.{query,update,insert,execute,batch}", kind: sql}
propagators:
  - {match: "java.sql.ResultSet.{getString,getNString,getObject}"}
examples:
  - |
    import java.sql.*;
    import javax.servlet.http.*;
    import org.springframework.jdbc.core.JdbcTemplate;
    class Orders {
      JdbcTemplate jdbc;
      void find(HttpServletRequest request, HttpServletResponse response, Connection db) throws Exception {
        String name = request.getParameter("name");
        db.createStatement().execute("SELECT * FROM orders WHERE n = '" + name + "'"); // flow: sql
        PreparedStatement bound = db.prepareStatement("SELECT * FROM orders WHERE n = ?"); // clean
        bound.setString(1, name);
        response.getWriter().print(bound.executeQuery().getString("note")); // flow: xss
        jdbc.update("DELETE FROM orders WHERE n = " + name); // flow: sql
        jdbc.update("DELETE FROM orders WHERE n = ?", name); // clean
      }
    }
