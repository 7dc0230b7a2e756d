# JPA, Hibernate, JDO, MyBatis and Spring Data.
language: java
packages: [javax.persistence, jakarta.persistence, org.hibernate, javax.jdo, org.apache.ibatis, org.mybatis, com.baomidou.mybatisplus, org.springframework.data, org.springframework.orm, io.quarkus.hibernate]
types:
  javax.persistence.EntityManager: [jakarta.persistence.EntityManager, "{javax,jakarta}.persistence.EntityManagerFactory.createEntityManager()"]
  org.hibernate.Session: [org.hibernate.StatelessSession, "org.hibernate.SessionFactory.{openSession,getCurrentSession,openStatelessSession}()"]
  org.springframework.data.repository.Repository:
    - "org.springframework.data.repository.{CrudRepository,ListCrudRepository,PagingAndSortingRepository,reactive.ReactiveCrudRepository}"
    - "org.springframework.data.{jpa.repository.JpaRepository,mongodb.repository.MongoRepository}"
    - com.baomidou.mybatisplus.core.mapper.BaseMapper
  com.baomidou.mybatisplus.core.conditions.Wrapper:
    - "com.baomidou.mybatisplus.core.conditions.{query.QueryWrapper,query.LambdaQueryWrapper,update.UpdateWrapper,update.LambdaUpdateWrapper}"
    - "com.baomidou.mybatisplus.core.conditions.Wrapper.{eq,ne,like,in,gt,lt,ge,le,lambda}()"
sources:
  - match: &read
      - "org.springframework.data.repository.Repository.{findById,findAll,getById,getReferenceById}"
      - "{javax.persistence.EntityManager.find,org.hibernate.Session.get}"
      - "{javax,jakarta}.persistence.{Query,TypedQuery}.{getResultList,getSingleResult}"
    threat: stored
sinks:
  - {match: "javax.persistence.EntityManager.{createQuery,createNativeQuery}", kind: sql, unless: {"arg[1]": '\.criteria\.'}}
  - {match: "org.hibernate.Session.{createQuery,createSQLQuery,createNativeQuery,createSelectionQuery,createMutationQuery}", kind: sql, unless: {"arg[1]": '\.criteria\.'}}
  - {match: "*.{createNativeQuery,createSQLQuery}", kind: sql}
  - {match: org.hibernate.criterion.Restrictions.sqlRestriction, kind: sql}
  - {match: "org.springframework.orm.{hibernate3,hibernate4,hibernate5}.HibernateTemplate.{find,bulkUpdate,iterate}", kind: sql}
  - {match: [javax.jdo.PersistenceManager.newQuery, "javax.jdo.Query.{setFilter,setOrdering,setGrouping}"], at: "arg[-1]", kind: sql}
  - {match: org.springframework.data.jpa.domain.JpaSort.unsafe, at: "arg[*]", kind: sql}
  # `${name}` in a mapper's annotation is pasted into the statement; `#{name}` is bound.
  - {match: "org.apache.ibatis.annotations.{Select,Insert,Update,Delete}.interpolate", kind: sql}
  - {match: "org.apache.ibatis.jdbc.SqlRunner.{selectOne,selectAll,insert,update,delete,run}", kind: sql}
  - {match: "org.apache.ibatis.jdbc.SQL.{SELECT,FROM,WHERE,SET,ORDER_BY,GROUP_BY,HAVING,JOIN,VALUES}", at: "arg[*]", kind: sql}
  - {match: "com.baomidou.mybatisplus.core.conditions.Wrapper.{apply,last,having,exists,notExists,setSql,orderByAsc,orderByDesc,groupBy}", kind: sql}
  - {match: "com.baomidou.mybatisplus.core.conditions.Wrapper.{inSql,notInSql}", at: "arg[-1]", kind: sql}
propagators:
  # What a lookup returns is stored data, not the key that found it.
  - match:
      - "org.springframework.data.repository.Repository.*"
      - "{javax.persistence.EntityManager,org.hibernate.Session}.{find,get,load,getReference,createNamedQuery}"
      - "org.apache.ibatis.session.SqlSession.{selectOne,selectList,selectMap}"
      - "*.{setParameter,getResultList,getSingleResult,uniqueResult}"
  - {match: *read}
  - {match: "org.springframework.data.repository.Repository.{save,saveAndFlush}", from: "arg[1]"}
examples:
  - |
    import jakarta.persistence.EntityManager;
    import javax.servlet.http.HttpServletRequest;
    import org.apache.ibatis.annotations.*;
    interface People {
      @Select("SELECT * FROM people WHERE name = #{name} ORDER BY ${order}") // flow: sql
      Object sorted(@Param("name") String name, @Param("order") String column);
      @Select("SELECT * FROM ${table} WHERE name = #{name}") // clean
      Object named(String table, String name);
    }
    class Search {
      void find(HttpServletRequest request, EntityManager manager, People people) {
        String name = request.getParameter("name");
        manager.createQuery("FROM Person WHERE name = '" + name + "'"); // flow: sql
        manager.createQuery("FROM Person WHERE name = :n").setParameter("n", name); // clean
        people.sorted("me", name);
        people.named("people", name);
      }
    }
