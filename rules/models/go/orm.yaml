# GORM, XORM, Squirrel, Bun and go-pg. A condition given as text is SQL; a struct or a map is bound.
language: go
packages: [gorm.io/gorm, github.com/jinzhu/gorm, xorm.io, github.com/go-xorm, github.com/Masterminds/squirrel, github.com/uptrace/bun, github.com/go-pg/pg]
types:
  gorm.io/gorm.DB:
    - github.com/jinzhu/gorm.DB
    - "{gorm.io,github.com/jinzhu}/gorm.Open()"
    - "gorm.io/gorm.DB.{Model,Table,Where,Or,Not,Select,Omit,Order,Group,Having,Joins,Preload,Limit,Offset,Distinct,Unscoped,Scopes,Clauses,WithContext,Session,Debug,Begin,Raw,Set,Count,Find,First}()"
  xorm.io/xorm.Session:
    - "{xorm.io,github.com/go-xorm}/xorm.{Engine,Session,EngineGroup}"
    - "{xorm.io,github.com/go-xorm}/xorm.NewEngine()"
    - "xorm.io/xorm.Session.{NewSession,Table,Where,And,Or,In,ID,Select,Cols,OrderBy,GroupBy,Having,Join,Limit,Context,Asc,Desc}()"
  github.com/Masterminds/squirrel.SelectBuilder:
    - "github.com/Masterminds/squirrel.{UpdateBuilder,DeleteBuilder,StatementBuilder,StatementBuilderType}"
    - "github.com/Masterminds/squirrel.{Select,Update,Delete}()"
    - "github.com/Masterminds/squirrel.SelectBuilder.{Select,Update,Delete,From,Where,Columns,Join,LeftJoin,OrderBy,GroupBy,Limit,Offset,Set,PlaceholderFormat,RunWith}()"
  github.com/uptrace/bun.SelectQuery:
    - "github.com/uptrace/bun.{DB,IDB,Tx}.{NewSelect,NewUpdate,NewDelete}()"
    - "github.com/go-pg/pg.DB.Model()"
    - "github.com/uptrace/bun.SelectQuery.{Model,Where,WhereOr,Column,Relation,Order,OrderExpr,Limit,Offset}()"
sources:
  - {match: "gorm.io/gorm.DB.{Find,First,Last,Take,Scan}", at: "arg[1]", threat: stored}
sinks:
  - {match: ["gorm.io/gorm.DB.{Raw,Exec,Order,Group,Joins,Table,Select,Distinct,Pluck}", "{gorm.io,github.com/jinzhu}/gorm.Expr"], at: "arg[1]!", kind: sql}
  - {match: "gorm.io/gorm.DB.{Where,Or,Not,Having}", at: "arg[1]!", kind: sql}
  - {match: "gorm.io/gorm.DB.{Find,First,Last,Take,Delete}", at: "arg[2]!", kind: sql}
  - {match: "xorm.io/xorm.Session.{SQL,Sql,Exec,Query,QueryString,QueryInterface,Where,And,Or,Select,OrderBy,GroupBy,Having}", at: "arg[1]!", kind: sql}
  - {match: ["github.com/Masterminds/squirrel.{Select,Expr}", "github.com/Masterminds/squirrel.SelectBuilder.{From,Where,Having,Columns,Join,LeftJoin,OrderBy,GroupBy,Prefix,Suffix}"], at: "arg[1]!", kind: sql}
  - {match: ["github.com/uptrace/bun.SelectQuery.{Where,WhereOr,Having,ColumnExpr,TableExpr,OrderExpr,GroupExpr,Join}", "github.com/uptrace/bun.{Safe,DB.NewRaw,DB.Exec,DB.Query}", "github.com/go-pg/pg.{Safe,DB.Exec}"], at: "arg[1]!", kind: sql}
propagators:
  - match:
      - "gorm.io/gorm.DB.{Model,Limit,Offset,Preload,Create,Save,Update,Updates}"
      - "github.com/Masterminds/squirrel.SelectBuilder.{Set,ToSql}"
      - "xorm.io/xorm.Session.{In,ID,Get,Find}"
examples:
  - |
    package main
    import ("net/http"; "gorm.io/gorm")
    type Person struct{ Name string }
    func find(db *gorm.DB, r *http.Request) {
      name := r.FormValue("name")
      var people []Person
      db.Where("name = ?", name).Find(&people) // clean
      db.Where(&Person{Name: name}).Find(&people) // clean
      db.Where("name = '" + name + "'").Find(&people) // flow: sql
      db.Model(&Person{}).Limit(5).Order(name) // flow: sql
    }
