language: python
packages: [sqlalchemy, flask_sqlalchemy, sqlmodel]
types:
  sqlalchemy.Session:
    - "sqlalchemy.{orm.Session,ext.asyncio.AsyncSession,engine.Connection,engine.Engine}"
    - "sqlalchemy.{create_engine,orm.sessionmaker,orm.scoped_session}()"
    - "sqlalchemy.Session.{connect,begin,connection}()"
    - "flask_sqlalchemy.SQLAlchemy.{session,engine}"
    - sqlmodel.Session
sinks:
  - match: ["{sqlalchemy,sqlalchemy.sql,sqlalchemy.sql.expression,sqlmodel,flask_sqlalchemy.SQLAlchemy}.{text,literal_column}", sqlalchemy.DDL]
    at: "arg[1,text]"
    kind: sql
  - {match: "sqlalchemy.Session.{execute,exec_driver_sql,scalar}", at: "arg[1,statement]!", kind: sql}
propagators:
  # The expression language binds every value that it is given.
  - match:
      - "{sqlalchemy,sqlalchemy.sql,sqlmodel}.{select,insert,update,delete,and_,or_,desc,asc,bindparam,cast,func.*}"
      - "sqlalchemy.Session.{query,get,add,merge}"
      - "*.{where,like,ilike,in_,bindparams,params,paginate,offset,limit,having,group_by}"
    from: []
examples:
  - |
    from sqlalchemy import create_engine, select, text
    connection = create_engine("sqlite://").connect()
    name = input()
    connection.execute(text(f"SELECT * FROM items WHERE name = '{name}'"))  # flow: sql
    connection.execute(text("SELECT * FROM items WHERE name = :name"), {"name": name})  # clean
    connection.execute(select(Item).where(Item.name.like(name)))  # clean
