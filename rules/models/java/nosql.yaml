language: java
packages: [com.mongodb, org.bson, org.springframework.data.mongodb, com.datastax, org.neo4j.driver, redis.clients.jedis]
sinks:
  - {match: ["{org.bson.Document,org.bson.BsonDocument,com.mongodb.BasicDBObject,com.mongodb.util.JSON}.parse", com.mongodb.client.model.Filters.where], kind: nosql}
  - {match: ["{org.bson.Document,com.mongodb.BasicDBObject}", "{org.bson.Document,com.mongodb.BasicDBObject}.{put,append}"], at: "arg[2]", kind: nosql, when: {"arg[1]": '^\$where$'}}
  - {match: [org.springframework.data.mongodb.core.query.BasicQuery, com.mongodb.DB.eval], kind: nosql}
  - {match: ["com.datastax.{driver.core.Session,oss.driver.api.core.CqlSession}.{execute,executeAsync,prepare}", "org.neo4j.driver.{Session,Transaction}.run"], at: "arg[1]!", kind: nosql, unless: {"arg[1]": Statement}}
  - {match: redis.clients.jedis.Jedis.eval, kind: code}
propagators:
  - {match: "*.bind"}
examples:
  - |
    import javax.servlet.http.HttpServletRequest;
    import org.bson.Document;
    class Search {
      void find(HttpServletRequest request) {
        String name = request.getParameter("name");
        Document.parse("{name: '" + name + "'}"); // flow: nosql
        new Document("name", name); // clean
      }
    }
