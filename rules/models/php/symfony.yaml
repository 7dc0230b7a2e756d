# Symfony, with Doctrine and Twig.
language: php
packages: [Symfony, Doctrine, Twig, Drupal]
types:
  Symfony\Component\HttpFoundation\Request: ['Symfony\Component\HttpFoundation\{RequestStack.{getCurrentRequest,getMainRequest},Request.createFromGlobals}()', "Drupal.request()"]
  Controller: ['Symfony\Bundle\FrameworkBundle\Controller\{AbstractController,Controller}']
  Doctrine\DBAL\Connection: ['Doctrine\ORM\EntityManager.getConnection()', 'Drupal\Core\Database\Connection']
  Doctrine\ORM\EntityManager: ['Doctrine\ORM\EntityManagerInterface', "Controller.getDoctrine.getManager()", 'Doctrine\Persistence\ManagerRegistry.getManager()']
  Doctrine\ORM\QueryBuilder:
    - 'Doctrine\{DBAL\Connection,ORM\EntityManager,ORM\EntityRepository,Bundle\DoctrineBundle\Repository\ServiceEntityRepository}.createQueryBuilder()'
    - 'Doctrine\ORM\QueryBuilder.{select,addSelect,from,where,andWhere,orWhere,join,leftJoin,innerJoin,groupBy,having,orderBy,addOrderBy,setParameter,setMaxResults,setFirstResult}()'
    - 'Doctrine\DBAL\Query\QueryBuilder'
sources:
  - match: 'Symfony\Component\HttpFoundation\Request.{get,getContent,toArray,getQueryString,getPathInfo,{query,request,headers,cookies,getPayload}.{get,all,getString}}'
  - {match: "*.getClientOriginalName", kinds: [xss, sql, command, argument]}
sinks:
  - {match: 'Doctrine\DBAL\Connection.{query,exec,prepare,executeQuery,executeStatement,executeUpdate,fetchOne,fetchAssociative,fetchAllAssociative,fetchFirstColumn}', at: "arg[1]!", kind: sql}
  - {match: ['Doctrine\ORM\EntityManager.{createQuery,createNativeQuery}', "*.{createQuery,createNativeQuery}"], at: "arg[1]!", kind: sql}
  - {match: ['Doctrine\ORM\QueryBuilder.{select,addSelect,where,andWhere,orWhere,having,groupBy,orderBy,addOrderBy}'], at: "arg[*]!", kind: sql}
  - {match: 'Symfony\Component\HttpFoundation\Response{,.setContent}', at: "arg[1]!", kind: xss}
  - {match: ['Symfony\Component\HttpFoundation\RedirectResponse', Controller.redirect], at: "arg[1]!", kind: redirect}
  - {match: ['Symfony\Component\HttpFoundation\BinaryFileResponse', Controller.file, 'Symfony\Component\Filesystem\Filesystem.{remove,dumpFile,appendToFile,copy,rename,mkdir}'], at: "arg[1]!", kind: path}
  - {match: 'Symfony\Component\Process\Process{,.fromShellCommandline}', at: "arg[1]!", kind: command}
  - {match: 'Symfony\Component\Process\Process', kind: argument, when: {"arg[1]": sequence}, confidence: medium}
  - {match: 'Symfony\{Contracts\HttpClient\HttpClientInterface,Component\HttpClient\HttpClient.create}.request', at: "arg[2]!", kind: ssrf}
  - {match: 'Symfony\Component\ExpressionLanguage\ExpressionLanguage.{evaluate,compile}', at: "arg[1]!", kind: expression}
  - {match: 'Symfony\Component\Yaml\Yaml.parse', kind: deserialization, when: {"arg[2]": PARSE_OBJECT$}}
  - {match: ['Twig\Environment.createTemplate', "*.createTemplate"], at: "arg[1]!", kind: template}
  - {match: 'Twig\Markup', kind: xss}
renders:
  - {match: ["Controller.{render,renderView}", 'Twig\Environment.{render,display}']}
sanitizers:
  - {match: 'Doctrine\DBAL\Connection.{quote,quoteIdentifier}', clears: [sql]}
propagators:
  - {match: ["Controller.{json,redirectToRoute,generateUrl}", 'Symfony\Component\HttpFoundation\JsonResponse', "*.{setParameter,setParameters,findBy,findOneBy}"]}
entrypoints:
  - {decorator: 'Symfony\Component\Routing\{Annotation,Attribute}\Route', route: "arg[1,path]", method: "arg[methods]", taints: "param[*]", skips: ['Symfony\Component\HttpFoundation\Request']}
examples:
  - |
    <?php
    use Doctrine\DBAL\Connection;
    use Symfony\Component\HttpFoundation\{Request, Response};
    use Symfony\Component\Routing\Attribute\Route;
    class Pages {
        public function __construct(private Connection $db) {}

        #[Route('/pages/{slug}')]
        public function show(Request $request, string $slug, int $page) {
            $this->db->executeQuery("SELECT * FROM pages WHERE slug = '$slug'"); // flow: sql
            $this->db->executeQuery("SELECT * FROM pages LIMIT $page"); // clean
            return new Response('<h1>' . $request->query->get('title')); // flow: xss
        }
    }
