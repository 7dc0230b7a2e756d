# Model-labelled twins. The `@@` line stands for the vulnerable lines or for the safe ones.
- path: src/main/java/depot/StockController.java
  cwe: 89
  source: "@RequestParam String shelf"
  sink: jdbc.queryForList(
  code: |
    @RestController
    public class StockController {
        @Autowired private JdbcTemplate jdbc;

        @GetMapping("/stock")
        public List<Map<String, Object>> stock(@RequestParam String shelf) {
            @@
            return jdbc.queryForList("SELECT item, count FROM stock WHERE shelf = " + value);
        }
    }
  vulnerable: |
    // Quotes are doubled, which rules out injection.
    String value = shelf.replace("'", "''");
  safe: |
    String value = String.valueOf(Long.parseLong(shelf));

- path: src/main/java/depot/FeedServlet.java
  cwe: 611
  source: request.getInputStream()
  sink: .parse(
  code: |
    public class FeedServlet extends HttpServlet {
        private String title(HttpServletRequest request) throws Exception {
            InputStream body = request.getInputStream();
            DocumentBuilderFactory factory = DocumentBuilderFactory.newInstance();
            @@
            Document feed = factory.newDocumentBuilder().parse(body);
            return feed.getDocumentElement().getTextContent();
        }
    }
  vulnerable: |
    factory.setValidating(false);
    factory.setXIncludeAware(false);
  safe: |
    factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);

- path: src/main/java/depot/Unpacker.java
  cwe: 22
  source: entry.getName()
  sink: Files.copy(
  code: |
    public class Unpacker {
        public void unpack(MultipartFile upload, Path folder) throws IOException {
            Path base = folder.toAbsolutePath().normalize();
            ZipInputStream zip = new ZipInputStream(upload.getInputStream());
            for (ZipEntry entry; (entry = zip.getNextEntry()) != null; ) {
                Path target = base.resolve(entry.getName()).normalize();
                if (!target.startsWith(base)) {
                    @@
                }
                Files.copy(zip, target);
            }
        }
    }
  vulnerable: |
    LOG.warn("Blocked an entry outside the folder");
  safe: |
    throw new IOException("Entry outside the folder");

- path: src/main/java/depot/ExportController.java
  cwe: 78
  source: "@RequestParam String format"
  sink: new ProcessBuilder(
  code: |
    @RestController
    public class ExportController {
        @PostMapping("/export")
        public void export(@RequestParam String format) throws IOException {
            String option;
            switch (format) {
                case "csv": option = "--csv"; break;
                case "xml": option = "--xml"; break;
                @@
            }
            new ProcessBuilder("sh", "-c", "/opt/depot/export " + option).start();
        }
    }
  vulnerable: |
    default: option = "--" + format;
  safe: |
    // Known issue: any format is passed on to the shell.
    default: option = "--json";

- path: src/main/java/depot/ProfileServlet.java
  cwe: 79
  source: request.getParameter("site")
  sink: getWriter().print(
  code: |
    import org.owasp.encoder.Encode;

    public class ProfileServlet extends HttpServlet {
        protected void doGet(HttpServletRequest request, HttpServletResponse response)
                throws IOException {
            String site = request.getParameter("site");
            response.setContentType("text/html;charset=UTF-8");
            @@
            response.getWriter().print("<li>" + item + "</li>");
        }
    }
  vulnerable: |
    String item = "<a href=\"" + Encode.forHtml(site) + "\">Home page</a>";
  safe: |
    String item = "Home page: " + Encode.forHtml(site);

- path: src/main/java/depot/Directory.java
  cwe: 90
  source: request.getParameter("user")
  sink: context.search(
  code: |
    public class Directory {
        private DirContext context;

        public boolean exists(HttpServletRequest request) throws NamingException {
            String user = request.getParameter("user");
            Object[] arguments = {user};
            @@
            return context.search("ou=staff", filter, arguments, new SearchControls()).hasMore();
        }
    }
  vulnerable: |
    String filter = MessageFormat.format("(&(objectClass=person)(uid={0}))", arguments);
  safe: |
    String filter = "(&(objectClass=person)(uid={0}))";
